// The passes on the functions of sub-groups.

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

/// A shuffle takes only scalars. A vector's mangled type is "Dv", its length, "_" and its
/// element's.
llvm::Value *shuffleEachLane(llvm::IRBuilder<> &builder, llvm::CallInst &call) {
  auto *type = llvm::cast<llvm::FixedVectorType>(call.getType());
  llvm::StringRef parameters = call.getCalledFunction()->getName().rsplit('_').second;
  llvm::FunctionCallee shuffle = call.getModule()->getOrInsertFunction(
      ("_Z17sub_group_shuffle" + parameters).str(), type->getElementType(), type->getElementType(),
      builder.getInt32Ty());
  llvm::cast<llvm::Function>(shuffle.getCallee())->setCallingConv(call.getCallingConv());
  llvm::Value *result = llvm::Constant::getNullValue(type);
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    llvm::Value *mine = builder.CreateExtractElement(call.getArgOperand(0), builder.getInt32(i));
    llvm::CallInst *theirs = builder.CreateCall(shuffle, {mine, call.getArgOperand(1)});
    theirs->setCallingConv(call.getCallingConv());
    result = builder.CreateInsertElement(result, theirs, builder.getInt32(i));
  }
  return result;
}

} // namespace

void shuffleVariableBroadcasts(llvm::Function &function) {
  auto hasVariableIndex = [](const llvm::Instruction &instruction) {
    return builtinName(instruction) == "sub_group_non_uniform_broadcast" &&
           !llvm::isa<llvm::ConstantInt>(instruction.getOperand(1));
  };
  rewriteEach(function, hasVariableIndex,
              [](llvm::IRBuilder<> &builder, llvm::Instruction &instruction) -> llvm::Value * {
                auto &call = llvm::cast<llvm::CallInst>(instruction);
                if (call.getType()->isVectorTy())
                  return shuffleEachLane(builder, call);
                renameBuiltin(call, "sub_group_shuffle");
                return nullptr;
              });
}

} // namespace clc::transforms
