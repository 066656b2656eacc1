// The translator's time grows with kernels times readers of a builtin variable, so many calls of
// get_global_id and its kin share one reader. The repair inline-getters undoes that.

#include "Backend/SPIRV/Legalize/Passes.h"
#include "SPIRV/ReservedNames.h"
#include "Transforms/WorkItems.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

llvm::Function *makeGetter(llvm::CallInst &call) {
  auto *getter = llvm::Function::Create(llvm::FunctionType::get(call.getType(), /*isVarArg=*/false),
                                        llvm::Function::InternalLinkage,
                                        llvm::StringRef(spirv::getterName), call.getModule());
  getter->setCallingConv(call.getCallingConv());
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(call.getContext(), "", getter));
  llvm::Instruction *copy = builder.Insert(call.clone());
  copy->setDebugLoc({});
  builder.CreateRet(copy);
  return getter;
}

} // namespace

void shareWorkItemQueries(llvm::Module &module) {
  constexpr std::size_t manyCalls = 100;
  for (auto [name, outside] : workItemQueries) {
    llvm::SmallVector<llvm::CallInst *> calls = callsOf(module, name);
    if (calls.size() < manyCalls)
      continue;
    std::array<llvm::Function *, workDimensions> getters = {};
    for (llvm::CallInst *call : calls) {
      const auto *dimension = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
      if (!dimension)
        continue;
      llvm::Function *&getter = getters.at(dimension->getZExtValue());
      if (!getter)
        getter = makeGetter(*call);
      llvm::CallInst *replacement = llvm::IRBuilder<>(call).CreateCall(getter);
      replacement->setCallingConv(getter->getCallingConv());
      call->replaceAllUsesWith(replacement);
      call->eraseFromParent();
    }
  }
}

} // namespace clc::transforms
