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

void LateReports::reportBefore(llvm::Instruction &exit, Reporter &reporter) {
  llvm::IRBuilder<> builder(&exit);
  llvm::Value *any = builder.getInt32(0);
  for (const Place &place : places)
    any = builder.CreateOr(valueOf(builder, place.hasHappened), any);
  llvm::Instruction *end =
      llvm::SplitBlockAndInsertIfThen(builder.CreateIsNotNull(any), &exit, /*Unreachable=*/false);
  for (auto [location, violation, hasHappened, parts] : places) {
    builder.SetInsertPoint(end);
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
        builder.CreateIsNotNull(valueOf(builder, hasHappened)), end, /*Unreachable=*/false));
    builder.SetCurrentDebugLocation(location);
    for (std::size_t i = 0; i < std::size(violationParts); ++i)
      if (parts[i])
        violation.*violationParts[i] = valueOf(builder, parts[i]);
    reporter.report(builder, violation);
  }
}

} // namespace clc::transforms
