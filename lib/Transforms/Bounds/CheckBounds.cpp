// -fcheck-bounds. Each kernel gets a further argument, takes in the functions that it calls, and
// skips and reports each access that leaves the object that its pointer came from.

#include "Transforms/Bounds/Footprints.h"
#include "Transforms/Bounds/LateReports.h"
#include "Transforms/Bounds/Origins.h"
#include "Transforms/Compat.h"
#include "Transforms/Kernel.h"
#include "Transforms/Passes.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

namespace clc::transforms {
namespace {

template <typename LlvmPass>
void runAlone(LlvmPass pass, llvm::Function &function) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  pass.run(function, analyses);
}

//===-- Preparing a kernel ----------------------------------------------------------------===//

/// A tree of calls can grow without bound. What stays a call past this size counts as unchecked.
constexpr std::size_t mostInlinedInstructions = 2'000'000;

void inlineCalls(llvm::Function &function, bool onlyOfKernels) {
  std::vector<llvm::CallBase *> pending;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
      pending.push_back(call);
  for (std::size_t size = 0; !pending.empty() && size < mostInlinedInstructions;) {
    llvm::CallBase *call = pending.back();
    pending.pop_back();
    const llvm::Function *callee = call->getCalledFunction();
    if (!callee || callee->isDeclaration() || (onlyOfKernels && !isKernel(*callee)))
      continue;
    size += callee->getInstructionCount();
    llvm::InlineFunctionInfo inlined;
    llvm::InlineFunction(*call, inlined);
    llvm::append_range(pending, inlined.InlinedCallSites);
  }
  // The inliner adds them, and drivers mishandle them.
  rewriteEach(function, std::mem_fn(&llvm::Instruction::isLifetimeStartOrEnd),
              [](auto &, llvm::Instruction &marker) { return &marker; });
}

void describeState(llvm::Function &kernel) {
  llvm::LLVMContext &context = kernel.getContext();
  auto text = [&](const char *contents) { return llvm::MDString::get(context, contents); };
  const std::pair<const char *, llvm::Metadata *> lists[] = {
      {"spirv.ParameterDecorations", llvm::MDNode::get(context, {})},
      {"kernel_arg_addr_space",
       llvm::ConstantAsMetadata::get(llvm::IRBuilder<>(context).getInt32(GlobalSpace))},
      {"kernel_arg_access_qual", text("none")},
      {"kernel_arg_type", text("ulong*")},
      {"kernel_arg_base_type", text("ulong*")},
      {"kernel_arg_type_qual", text("")},
      {"kernel_arg_name", text(bounds::argumentName)}};
  for (auto [name, last] : lists)
    if (const llvm::MDNode *list = kernel.getMetadata(name)) {
      llvm::SmallVector<llvm::Metadata *> entries(list->op_begin(), list->op_end());
      entries.push_back(last);
      kernel.setMetadata(name, llvm::MDNode::get(context, entries));
    }
}

llvm::Function &addState(llvm::Function &original) {
  llvm::SmallVector<llvm::Type *> types(original.getFunctionType()->params().begin(),
                                        original.getFunctionType()->params().end());
  types.push_back(compat::pointerTo(llvm::Type::getInt64Ty(original.getContext()), GlobalSpace));
  auto *kernel = llvm::Function::Create(
      llvm::FunctionType::get(original.getReturnType(), types, false), original.getLinkage());
  original.getParent()->getFunctionList().insert(original.getIterator(), kernel);
  kernel->takeName(&original);
  kernel->copyAttributesFrom(&original);
  kernel->copyMetadata(&original, 0);
  for (llvm::BasicBlock &block : llvm::make_early_inc_range(original)) {
    block.removeFromParent();
    block.insertInto(kernel);
  }
  for (llvm::Argument &parameter : original.args()) {
    parameter.replaceAllUsesWith(kernel->getArg(parameter.getArgNo()));
    kernel->getArg(parameter.getArgNo())->takeName(&parameter);
  }
  original.eraseFromParent();
  stateOf(*kernel)->setName(bounds::argumentName);
  describeState(*kernel);
  return *kernel;
}

//===-- Guarding its accesses -------------------------------------------------------------===//

/// Marks what has its guard, or needs none.
constexpr const char *guardedMark = "clc.guarded";

/// Whether an earlier round has added it, to read an argument's extent or to report.
bool usesState(llvm::Instruction &instruction, llvm::Function &kernel) {
  return llvm::isa<llvm::LoadInst, llvm::CallInst>(instruction) &&
         instruction.getOperand(0)->stripInBoundsConstantOffsets() == stateOf(kernel);
}

Violation violationOf(llvm::IRBuilder<> &builder, const Footprint &footprint, Position position) {
  llvm::Value *offset = builder.CreateAdd(position.offset, footprint.start);
  llvm::Value *size = position.size, *bytes = footprint.bytes;
  // This doesn't change in a loop, so that one comparison is left there.
  llvm::Value *firstBad =
      builder.CreateSelect(builder.CreateICmpULT(size, bytes), builder.getInt64(0),
                           builder.CreateAdd(builder.CreateSub(size, bytes), builder.getInt64(1)));
  llvm::Value *isBad = builder.CreateICmpUGE(offset, firstBad);
  if (llvm::Value *touchesAny = builder.CreateIsNotNull(bytes); touchesAny != builder.getTrue())
    isBad = builder.CreateAnd(isBad, touchesAny);
  return {isBad,
          builder.getInt64(static_cast<std::uint64_t>(footprint.access)),
          position.object,
          offset,
          size,
          bytes};
}

/// The first that has happened, if any has.
Violation firstOf(llvm::IRBuilder<> &builder, llvm::ArrayRef<Violation> violations) {
  Violation first = violations.back();
  for (const Violation &earlier : llvm::reverse(violations.drop_back())) {
    for (auto part : violationParts)
      first.*part = builder.CreateSelect(earlier.hasHappened, earlier.*part, first.*part);
    first.hasHappened = builder.CreateOr(earlier.hasHappened, first.hasHappened);
  }
  return first;
}

/// Zero; but an exchange succeeds, so that a loop round it ends.
llvm::Value *resultOfSkipped(llvm::IRBuilder<> &builder, const llvm::Instruction &access) {
  llvm::Value *zero = llvm::Constant::getNullValue(access.getType());
  if (llvm::isa<llvm::AtomicCmpXchgInst>(access))
    return builder.CreateInsertValue(zero, builder.getTrue(), 1);
  return access.getType()->isIntegerTy(1) ? builder.getTrue() : zero;
}

void reportAtOnce(llvm::Instruction &access, const Violation &violation, Reporter &reporter) {
  llvm::IRBuilder<> builder(
      llvm::SplitBlockAndInsertIfThen(violation.hasHappened, &access, /*Unreachable=*/false));
  builder.SetCurrentDebugLocation(access.getDebugLoc());
  reporter.note(builder, reporter.describe(builder, violation));
}

void skipIfBad(llvm::Instruction &access, llvm::Value *isBad) {
  llvm::IRBuilder<> builder(&access);
  // The whole group must meet at a copy, so it stays where it is and copies nothing.
  if (llvm::Use *count = copyCountOf(access))
    return count->set(
        builder.CreateSelect(isBad, llvm::Constant::getNullValue(count->get()->getType()), *count));
  llvm::Instruction *bad = nullptr, *good = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(isBad, &access, &bad, &good);
  builder.SetInsertPoint(&access);
  if (!access.use_empty()) {
    llvm::PHINode *result = builder.CreatePHI(access.getType(), 2);
    access.replaceAllUsesWith(result);
    result->addIncoming(&access, good->getParent());
    result->addIncoming(resultOfSkipped(builder, access), bad->getParent());
  }
  access.moveBefore(*good->getParent(), good->getIterator());
}

/// Returns how many accesses have a pointer that may be unknown. Those are left for a later call,
/// unless this is the last.
unsigned guardAccesses(llvm::Function &kernel, Reporter &reporter, BoundsChecks checks,
                       bool isLast) {
  struct Site {
    llvm::Instruction *access;
    llvm::SmallVector<Footprint, 2> footprints;
    llvm::SmallVector<Violation, 3> violations;
  };
  std::vector<Site> sites;
  std::vector<llvm::Value *> pointers;
  unsigned untraced = 0;
  for (llvm::Instruction &instruction : llvm::instructions(kernel)) {
    if (instruction.getMetadata(guardedMark) || usesState(instruction, kernel))
      continue;
    Site site = {&instruction, footprintsOf(instruction), imageViolationsOf(instruction, reporter)};
    for (const Footprint &footprint : site.footprints)
      pointers.push_back(footprint.pointer);
    if (!site.footprints.empty() || !site.violations.empty())
      sites.push_back(std::move(site));
    else
      untraced += hidesAccesses(instruction);
  }

  Origins origins(kernel, reporter, pointers);
  for (auto &[access, footprints, violations] : sites) {
    bool isUntraced =
        llvm::any_of(footprints, [&](auto &each) { return origins.mayBeUnknown(each.pointer); });
    untraced += isUntraced;
    if (isUntraced && !isLast)
      continue;
    access->setMetadata(guardedMark, llvm::MDNode::get(kernel.getContext(), {}));
    llvm::IRBuilder<> builder(access);
    for (const Footprint &footprint : footprints)
      violations.push_back(violationOf(builder, footprint, origins.positionOf(footprint.pointer)));
    llvm::erase_if(violations, [&](auto &each) { return each.hasHappened == builder.getFalse(); });
    if (!violations.empty())
      violations = {firstOf(builder, violations)};
  }
  // All reports come first, as they may use the result of an access, which then gives way to a phi.
  std::erase_if(sites, [](const Site &site) { return site.violations.empty(); });
  LateReports late(kernel);
  for (auto &[access, footprints, violations] : sites)
    if (checks == BoundsChecks::ReportedLate && sites.size() <= LateReports::mostPlaces)
      late.keep(*access, violations[0]);
    else
      reportAtOnce(*access, violations[0], reporter);
  late.reportAll(reporter);
  for (auto &[access, footprints, violations] : sites)
    skipIfBad(*access, violations[0].hasHappened);
  return untraced;
}

/// Only a work-item that doesn't find the number there writes it.
void noteUntraced(llvm::Function &kernel, unsigned count) {
  llvm::Instruction *start = startOfCode(kernel);
  llvm::IRBuilder<> builder(start);
  llvm::Value *number = builder.getInt32(count);
  llvm::Value *field = stateField(builder, stateOf(kernel), number->getType(),
                                  offsetof(bounds::Header, untracedAccesses));
  llvm::Value *isNews = builder.CreateICmpNE(builder.CreateLoad(number->getType(), field), number);
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(isNews, start, /*Unreachable=*/false));
  builder.CreateStore(number, field);
}

void checkKernel(llvm::Function &kernel, Reporter &reporter, BoundsChecks checks) {
  // SROA finds the pointers that are kept in structs, but it drops accesses that it can see are out
  // of bounds. So all that can be traced without it comes first.
  llvm::removeUnreachableBlocks(kernel);
  runAlone(llvm::PromotePass(), kernel);
  guardAccesses(kernel, reporter, checks, /*isLast=*/false);
  runAlone(compat::makeSroaPass<llvm::SROAPass>(), kernel);
  if (unsigned untraced = guardAccesses(kernel, reporter, checks, /*isLast=*/true))
    noteUntraced(kernel, untraced);
  for (llvm::Instruction &instruction : llvm::instructions(kernel))
    instruction.setMetadata(guardedMark, nullptr);
  runAlone(llvm::PromotePass(), kernel);
  removeDeadInstructions(kernel);
}

} // namespace

void checkBounds(llvm::Module &module, const PassOptions &options) {
  if (options.boundsChecks == BoundsChecks::None)
    return;
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      runAlone(llvm::PromotePass(), function);
  for (llvm::Function &function : module)
    inlineCalls(function, /*onlyOfKernels=*/!isKernel(function));

  // One that is still in use is a constructor or a block, which no host launches.
  std::vector<llvm::Function *> kernels;
  for (llvm::Function &function : module)
    if (isKernel(function) && !function.isDeclaration() && function.use_empty())
      kernels.push_back(&function);
  Reporter reporter(module);
  for (llvm::Function *kernel : kernels)
    checkKernel(addState(*kernel), reporter, options.boundsChecks);
  reporter.finish();
  if (!options.keepsLines)
    llvm::StripDebugInfo(module);
}

} // namespace clc::transforms
