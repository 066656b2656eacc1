// LLVM's -O3, made to suit a GPU: calls and private arrays cost far more there, and vectors are
// only a way to write scalars.

#include "Backend/Lift/Compat.h"
#include "Backend/Lift/Machine.h"
#include "Backend/Lift/Passes.h"
#include "Backend/Lift/Pipeline.h"
#include "Transforms/Compat.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/IPO/FunctionAttrs.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/IPO/Inliner.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/BDCE.h>
#include <llvm/Transforms/Scalar/CorrelatedValuePropagation.h>
#include <llvm/Transforms/Scalar/DeadStoreElimination.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/GVN.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopDeletion.h>
#include <llvm/Transforms/Scalar/LoopIdiomRecognize.h>
#include <llvm/Transforms/Scalar/LoopInstSimplify.h>
#include <llvm/Transforms/Scalar/LoopRotation.h>
#include <llvm/Transforms/Scalar/LoopSimplifyCFG.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/MemCpyOptimizer.h>
#include <llvm/Transforms/Scalar/Reassociate.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>
#include <llvm/Transforms/Scalar/SimpleLoopUnswitch.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

namespace clc::lift {
namespace {

/// In the inliner's units, where LLVM's -O3 has 250. The target multiplies it again.
constexpr int inlineThreshold = 5000;

/// In instructions of the unrolled loop.
constexpr std::uint64_t straightUnrollLimit = 1000;
constexpr std::uint64_t partialUnrollLimit = 400;
constexpr std::uint64_t privateArrayUnrollLimit = 8000;

/// Of one function. Each loop that is unrolled in part adds another, and LLVM's time grows with
/// the square of their number.
constexpr std::size_t mostLoopsToUnroll = 512;

constexpr std::size_t speculationLimit = 20;

llvm::PreservedAnalyses sameBlocks() {
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

bool indexesPrivateArray(const llvm::Instruction &instruction, const llvm::Loop &loop) {
  const auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
  return address && !loop.hasLoopInvariantOperands(address) &&
         llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address));
}

/// An array stays in registers only if all its indices are constants.
struct AskForFullUnrolling : llvm::PassInfoMixin<AskForFullUnrolling> {
  llvm::PreservedAnalyses run(llvm::Loop &loop, llvm::LoopAnalysisManager &,
                              llvm::LoopStandardAnalysisResults &analyses, llvm::LPMUpdater &) {
    std::uint64_t rounds = analyses.SE.getSmallConstantTripCount(&loop);
    if (rounds == 0 || llvm::hasUnrollTransformation(&loop) != llvm::TM_Unspecified)
      return llvm::PreservedAnalyses::all();
    std::uint64_t size = 0;
    std::uint64_t limit = loop.getNumBlocks() == 1 ? straightUnrollLimit : 0;
    for (const llvm::BasicBlock *block : loop.blocks())
      for (const llvm::Instruction &instruction : *block) {
        ++size;
        if (indexesPrivateArray(instruction, loop))
          limit = privateArrayUnrollLimit;
      }
    if (rounds * size <= limit)
      llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", rounds);
    return llvm::PreservedAnalyses::all();
  }
};

/// The assembler overlaps the loads of several rounds only if they are in one block.
struct AskForPartialUnrolling : llvm::PassInfoMixin<AskForPartialUnrolling> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
    constexpr unsigned rounds = 4;
    llvm::LLVMContext &context = function.getContext();
    auto loops = analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder();
    if (loops.size() > mostLoopsToUnroll)
      return llvm::PreservedAnalyses::all();
    for (llvm::Loop *loop : loops) {
      std::uint64_t size = 0;
      bool waits = false;
      for (const llvm::BasicBlock *block : loop->blocks())
        for (const llvm::Instruction &instruction : *block) {
          const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          waits |= call && call->isConvergent();
          ++size;
        }
      if (!loop->isInnermost() || waits || rounds * size > partialUnrollLimit ||
          llvm::hasUnrollTransformation(loop) != llvm::TM_Unspecified)
        continue;
      // Without a follow-up, LLVM would forbid the assembler to unroll further.
      loop->setLoopID(llvm::makePostTransformationMetadata(
          context, nullptr, {},
          llvm::MDNode::get(context,
                            llvm::MDString::get(context, llvm::LLVMLoopUnrollFollowupUnrolled))));
      llvm::addStringMetadataToLoop(loop, "llvm.loop.unroll.count", rounds);
    }
    return llvm::PreservedAnalyses::all();
  }
};

/// A warp runs both sides of a branch anyway, and straight code has common subexpressions.
struct SpeculateShortBranches : llvm::PassInfoMixin<SpeculateShortBranches> {
  static bool isCheap(const llvm::Instruction &instruction) {
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return llvm::isSafeToSpeculativelyExecute(&instruction) && !instruction.mayReadFromMemory() &&
           !instruction.isIntDivRem() && instruction.getOpcode() != llvm::Instruction::FDiv &&
           !instruction.getType()->isDoubleTy() &&
           (call ? call->getIntrinsicID() != llvm::Intrinsic::sqrt
                 : !llvm::isa<llvm::CallInst>(instruction));
  }

  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
    for (llvm::BasicBlock &side : function) {
      llvm::BasicBlock *before = side.getSinglePredecessor();
      llvm::BasicBlock *after = side.getSingleSuccessor();
      auto rejoins = [&](const llvm::BasicBlock *each) {
        return each == after || each->getSingleSuccessor() == after;
      };
      if (before && after && llvm::isa<llvm::BranchInst>(before->getTerminator()) &&
          llvm::all_of(llvm::successors(before), rejoins) && side.size() <= speculationLimit &&
          std::all_of(side.begin(), side.getTerminator()->getIterator(), isCheap))
        llvm::hoistAllInstructionsInto(before, before->getTerminator(), &side);
    }
    return sameBlocks();
  }
};

/// To LLVM, a null pointer that becomes generic is the start of its space's window.
struct KeepNullPointers : llvm::PassInfoMixin<KeepNullPointers> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
    for (llvm::Instruction &instruction : llvm::instructions(function))
      for (llvm::Use &operand : instruction.operands())
        if (const auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(operand);
            cast && llvm::isa<llvm::ConstantPointerNull>(cast->getPointerOperand()))
          operand.set(llvm::Constant::getNullValue(cast->getType()));
    return sameBlocks();
  }
};

/// Any earlier pass may have formed a select whose -0 InstCombine would lose.
struct Combine : llvm::PassInfoMixin<Combine> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
    hideNegativeZeros(function);
    return pass.run(function, analyses);
  }

  llvm::InstCombinePass pass;
};

/// Runs passes on the functions that meet a condition.
struct OnlyIf : llvm::PassInfoMixin<OnlyIf> {
  using Condition = bool(llvm::Function &, llvm::FunctionAnalysisManager &);

  template <typename... Passes>
  explicit OnlyIf(Condition *holds, Passes... each) : holds(holds) {
    (passes.addPass(std::move(each)), ...);
  }

  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
    return holds(function, analyses) ? passes.run(function, analyses)
                                     : llvm::PreservedAnalyses::all();
  }

  Condition *holds;
  llvm::FunctionPassManager passes;
};

/// A builtin was optimised with its library, and will be again as a part of its caller.
bool isWorthOptimizing(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  return !function.hasFnAttribute(builtinAttribute) ||
         function.hasFnAttribute(llvm::Attribute::NoInline);
}

bool hasLoops(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  return !analyses.getResult<llvm::LoopAnalysis>(function).empty();
}

bool hasVariables(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  return llvm::any_of(function.getEntryBlock(), [](const llvm::Instruction &each) {
    return llvm::isa<llvm::AllocaInst>(each);
  });
}

/// EarlyCSE has removed the loads that are plainly redundant. Looking for more takes time that
/// grows with the square of the blocks, and makes no kernel faster.
llvm::GVNPass numberValues() { return {llvm::GVNOptions().setMemDep(false)}; }

template <typename... Passes>
auto onLoops(bool usesMemorySsa, Passes... each) {
  llvm::LoopPassManager passes;
  (passes.addPass(std::move(each)), ...);
  return llvm::createFunctionToLoopPassAdaptor(std::move(passes), usesMemorySsa);
}

llvm::LICMPass hoistInvariants(bool speculates) {
  llvm::LICMOptions options;
  options.AllowSpeculation = speculates;
  return {options};
}

llvm::SimplifyCFGOptions withRanges() {
  return llvm::SimplifyCFGOptions().convertSwitchRangeToICmp(true);
}

/// LLVM's -O3 for a function, without the passes that find little in kernels, and with fewer
/// repeats.
OnlyIf simplify() {
  using namespace llvm;
  return OnlyIf(isWorthOptimizing, CorrelatedValuePropagationPass(), Combine(),
                SimplifyCFGPass(withRanges()), ReassociatePass(),
                OnlyIf(hasLoops,
                       onLoops(/*usesMemorySsa=*/true, LoopInstSimplifyPass(),
                               LoopSimplifyCFGPass(), hoistInvariants(false), LoopRotatePass(),
                               hoistInvariants(true), SimpleLoopUnswitchPass(/*NonTrivial=*/true)),
                       SimplifyCFGPass(withRanges()), Combine(),
                       onLoops(/*usesMemorySsa=*/false, LoopIdiomRecognizePass(),
                               IndVarSimplifyPass(), AskForFullUnrolling(), LoopDeletionPass(),
                               LoopFullUnrollPass(/*OptLevel=*/3))),
                transforms::compat::makeSroaPass<SROAPass>(), numberValues(), BDCEPass(), Combine(),
                OnlyIf(hasVariables, MemCpyOptPass()), DSEPass(),
                onLoops(/*usesMemorySsa=*/true, hoistInvariants(true)),
                SimplifyCFGPass(withRanges().hoistCommonInsts(true).sinkCommonInsts(true)));
}

void addCleanUp(llvm::FunctionPassManager &passes) {
  passes.addPass(transforms::compat::makeSroaPass<llvm::SROAPass>());
  passes.addPass(KeepNullPointers());
  passes.addPass(llvm::InferAddressSpacesPass(GenericSpace));
  passes.addPass(llvm::ScalarizerPass());
  passes.addPass(llvm::EarlyCSEPass(/*UseMemorySSA=*/true));
  passes.addPass(llvm::SimplifyCFGPass());
  for (int depth = 0; depth < 2; ++depth) {
    passes.addPass(SpeculateShortBranches());
    passes.addPass(llvm::SimplifyCFGPass());
  }
}

llvm::ModulePassManager makePipeline() {
  llvm::FunctionPassManager simplification;
  addCleanUp(simplification);
  simplification.addPass(simplify());
  llvm::InlineParams inlining;
  inlining.DefaultThreshold = inlineThreshold;
  llvm::ModuleInlinerWrapperPass inliner(inlining, /*MandatoryFirst=*/false);
  inliner.getPM().addPass(llvm::createCGSCCToFunctionPassAdaptor(std::move(simplification)));
  inliner.getPM().addPass(llvm::PostOrderFunctionAttrsPass());

  llvm::FunctionPassManager last;
  last.addPass(AskForPartialUnrolling());
  last.addPass(
      llvm::LoopUnrollPass(llvm::LoopUnrollOptions(/*OptLevel=*/3, /*OnlyWhenForced=*/true)));
  addCleanUp(last);
  last.addPass(Combine());
  last.addPass(llvm::ScalarizerPass());
  last.addPass(llvm::ADCEPass());

  llvm::ModulePassManager passes;
  passes.addPass(std::move(inliner));
  passes.addPass(llvm::GlobalDCEPass());
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(last)));
  passes.addPass(llvm::GlobalDCEPass());
  return passes;
}

} // namespace

void optimize(llvm::Module &module) {
  compat::boundOptimizer();
  runPipeline(module, makePipeline());
  for (llvm::Function &function : module)
    revealNegativeZeros(function);
}

void runPipeline(llvm::Module &module, llvm::ModulePassManager passes) {
  llvm::TargetLibraryInfoImpl library{llvm::Triple(module.getTargetTriple())};
  library.disableAllFunctions();

  llvm::PassBuilder builder(&sharedMachine());
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  passes.run(module, modules);
}

} // namespace clc::lift
