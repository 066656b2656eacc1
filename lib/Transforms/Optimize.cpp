// An optimiser for code that a driver will optimise again. It makes modules small and quick to
// build, and leaves out the passes whose output SPIR-V can't express or that need to know the
// device: instcombine, GVN, indvars, unrolling and the vectorisers.

#include "Transforms/Compat.h"
#include "Transforms/Kernel.h"
#include "Transforms/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/IPO/Inliner.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/DeadStoreElimination.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SCCP.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

namespace clc::transforms {
namespace {

/// In the inliner's units, where LLVM's -O2 has 225.
int inlineThreshold(OptLevel level) {
  switch (level) {
  case OptLevel::Os:
    return 5;
  case OptLevel::O3:
    return 250;
  default:
    return 100;
  }
}

llvm::InlineParams inlineParameters(OptLevel level) {
  llvm::InlineParams parameters = llvm::getInlineParams(inlineThreshold(level));
  parameters.OptSizeThreshold = inlineThreshold(OptLevel::Os);
  return parameters;
}

/// A file with kernels is mostly loaded as it is, so the functions that they don't reach seldom
/// run. Inlining into those can double a module.
void keepSpareFunctionsSmall(llvm::Module &module) {
  llvm::SetVector<const llvm::Function *> reached;
  for (const llvm::Function &function : module)
    if (isKernel(function))
      reached.insert(&function);
  if (reached.empty())
    return;
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const llvm::Instruction &instruction : llvm::instructions(*reached[next]))
      if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
          call && call->getCalledFunction())
        reached.insert(call->getCalledFunction());
  for (llvm::Function &function : module)
    if (!function.isDeclaration() && !function.hasOptNone() && !reached.contains(&function))
      function.addFnAttr(llvm::Attribute::OptimizeForSize);
}

/// To inline a call, LLVM moves the rest of its block, which is quadratic in a block of many calls.
void cutBlocksOfManyCalls(llvm::Function &function) {
  constexpr unsigned mostCalls = 256;
  llvm::SmallVector<llvm::Instruction *> cuts;
  for (llvm::BasicBlock &block : function) {
    unsigned calls = 0;
    for (llvm::Instruction &instruction : block)
      if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
          call && call->getCalledFunction() && call->getCalledFunction()->size() > 1 &&
          ++calls % mostCalls == 0)
        cuts.push_back(&instruction);
  }
  for (llvm::Instruction *call : llvm::reverse(cuts))
    call->getParent()->splitBasicBlock(call);
}

llvm::FunctionPassManager simplification(OptLevel level) {
  llvm::FunctionPassManager passes;
  // SROA would promote these variables too, but only after it has sliced each of them.
  passes.addPass(llvm::PromotePass());
  passes.addPass(compat::makeSroaPass<llvm::SROAPass>());
  if (level == OptLevel::O3)
    passes.addPass(llvm::SCCPPass());
  passes.addPass(llvm::EarlyCSEPass(/*UseMemorySSA=*/level != OptLevel::O1));
  if (level == OptLevel::O3)
    passes.addPass(llvm::DSEPass());
  // The default options neither hoist nor sink, which would make selects of images and samplers.
  passes.addPass(llvm::SimplifyCFGPass());
  passes.addPass(llvm::InstSimplifyPass());
  passes.addPass(llvm::ADCEPass());
  return passes;
}

void run(llvm::ModulePassManager &passes, llvm::Module &module) {
  // A function named like one of the C library is the user's own here.
  llvm::TargetLibraryInfoImpl library{llvm::Triple(module.getTargetTriple())};
  library.disableAllFunctions();

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  passes.run(module, modules);
}

} // namespace

void removeUnreachableSymbols(llvm::Module &module) {
  llvm::ModuleAnalysisManager unused;
  llvm::GlobalDCEPass().run(module, unused);
}

void optimize(llvm::Module &module, const PassOptions &options) {
  OptLevel level = options.optLevel;
  llvm::ModulePassManager passes;
  if (level == OptLevel::O0) {
    passes.addPass(llvm::AlwaysInlinerPass(/*InsertLifetime=*/false));
  } else {
    keepSpareFunctionsSmall(module);
    llvm::for_each(module, cutBlocksOfManyCalls);
    // Bottom up: each function is simplified once, after its callees were inlined into it.
    llvm::ModuleInlinerWrapperPass inliner(inlineParameters(level),
                                           /*MandatoryFirst=*/false);
    inliner.getPM().addPass(llvm::createCGSCCToFunctionPassAdaptor(simplification(level),
                                                                   /*EagerlyInvalidate=*/true));
    passes.addPass(std::move(inliner));
  }
  passes.addPass(llvm::GlobalDCEPass());

  // LLVM inlines the last call of a local function at almost any cost. Hiding what is local keeps a
  // kernel's code, and so its reflection, the same with and without --whole-program.
  std::vector<llvm::WeakVH> locals;
  for (llvm::Function &function : module)
    if (function.hasLocalLinkage()) {
      locals.emplace_back(&function);
      function.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
    }
  run(passes, module);
  for (llvm::Value *function : locals)
    if (function)
      llvm::cast<llvm::Function>(function)->setLinkage(llvm::GlobalValue::InternalLinkage);
  compat::useDebugIntrinsics(module);
}

} // namespace clc::transforms
