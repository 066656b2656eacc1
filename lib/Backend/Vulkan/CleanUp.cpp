// The short runs of LLVM's passes between ours.

#include "Backend/Lift/Pipeline.h"
#include "Backend/Vulkan/Passes.h"
#include "Transforms/Compat.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LowerSwitch.h>

namespace clc::vulkan {
namespace {

template <typename... Passes>
void inlineAndRun(llvm::Module &module, Passes... each) {
  llvm::FunctionPassManager onFunctions;
  (onFunctions.addPass(std::move(each)), ...);
  llvm::ModulePassManager passes;
  passes.addPass(llvm::AlwaysInlinerPass(/*InsertLifetime=*/false));
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(onFunctions)));
  runPipeline(module, std::move(passes));
}

} // namespace

void dropHints(llvm::Function &function) {
  auto isOnlyAHint = [](const llvm::Instruction &each) {
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&each);
    return call && call->isAssumeLikeIntrinsic() && call->use_empty();
  };
  rewriteEach(function, isOnlyAHint, [](Builder &, llvm::Instruction &hint) { return &hint; });
}

void exposeHandles(llvm::Module &module) {
  auto usesHandles = [](llvm::Function &function) {
    return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &each) {
      return Spelling(each).name() == "UseHandle";
    });
  };
  if (llvm::none_of(module, usesHandles))
    return inlineAndRun(module);
  inlineAndRun(module, transforms::compat::makeSroaPass<llvm::SROAPass>(), llvm::ScalarizerPass(),
               llvm::EarlyCSEPass());
}

void inlineAndTidy(llvm::Module &module) {
  inlineAndRun(module, llvm::InstSimplifyPass(), llvm::SimplifyCFGPass(), llvm::LowerSwitchPass());
}

void removeRedundancy(llvm::Module &module) {
  inlineAndRun(module, llvm::EarlyCSEPass(), llvm::ADCEPass());
}

} // namespace clc::vulkan
