#include "Transforms/Bounds/LateReports.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace clc::transforms {
namespace {

llvm::Value *valueOf(llvm::IRBuilder<> &builder, llvm::AllocaInst *variable) {
  return builder.CreateLoad(variable->getAllocatedType(), variable);
}

} // namespace

llvm::AllocaInst *LateReports::addVariable(llvm::Type *type) {
  llvm::IRBuilder<> builder(startOfCode(kernel));
  llvm::AllocaInst *variable = builder.CreateAlloca(type);
  builder.CreateStore(llvm::Constant::getNullValue(type), variable);
  return variable;
}

void LateReports::keep(llvm::Instruction &access, const Violation &violation) {
  llvm::IRBuilder<> builder(&access);
  Place &place = places.emplace_back(
      Place{access.getDebugLoc(), violation, addVariable(builder.getInt32Ty())});
  llvm::Value *isFirst = builder.CreateAnd(
      violation.hasHappened, builder.CreateIsNull(valueOf(builder, place.hasHappened)));
  auto setIfFirst = [&](llvm::AllocaInst *variable, llvm::Value *value) {
    builder.CreateStore(builder.CreateSelect(isFirst, value, valueOf(builder, variable)), variable);
  };
  setIfFirst(place.hasHappened, builder.getInt32(1));
  for (std::size_t i = 0; i < std::size(violationParts); ++i)
    if (auto *computed = llvm::dyn_cast<llvm::Instruction>(violation.*violationParts[i]);
        computed && !computed->getParent()->isEntryBlock())
      setIfFirst(place.parts[i] = addVariable(computed->getType()), computed);
}

void LateReports::reportAll(Reporter &reporter) {
  llvm::SmallVector<llvm::Instruction *> exits;
  for (llvm::BasicBlock &block : kernel)
    if (!places.empty() && llvm::isa<llvm::ReturnInst>(block.getTerminator()))
      exits.push_back(block.getTerminator());
  for (llvm::Instruction *exit : exits)
    reportBefore(*exit, reporter);
}

/// All places share one call, in a loop. With a call for each, the runtime would not vectorise.
void LateReports::reportBefore(llvm::Instruction &exit, Reporter &reporter) {
  llvm::BasicBlock *search = llvm::SplitBlock(exit.getParent(), &exit);
  auto *found = llvm::BasicBlock::Create(kernel.getContext(), "", &kernel);
  llvm::IRBuilder<> builder(&exit);
  Reporter::Report merged;
  for (auto [location, violation, hasHappened, parts] : places) {
    builder.SetInsertPoint(&exit);
    llvm::Instruction *end = llvm::SplitBlockAndInsertIfThen(
        builder.CreateIsNotNull(valueOf(builder, hasHappened)), &exit, /*Unreachable=*/false);
    end->setSuccessor(0, found);
    builder.SetInsertPoint(end);
    builder.SetCurrentDebugLocation(location);
    builder.CreateStore(builder.getInt32(0), hasHappened);
    for (std::size_t i = 0; i < std::size(violationParts); ++i)
      if (parts[i])
        violation.*violationParts[i] = valueOf(builder, parts[i]);
    Reporter::Report report = reporter.describe(builder, violation);
    while (merged.size() < report.size())
      merged.push_back(
          llvm::PHINode::Create(report[merged.size()]->getType(), places.size(), "", found));
    for (auto [phi, value] : llvm::zip(merged, report))
      llvm::cast<llvm::PHINode>(phi)->addIncoming(value, end->getParent());
  }
  builder.SetInsertPoint(found);
  reporter.note(builder, merged);
  builder.CreateBr(search);
}

} // namespace clc::transforms
