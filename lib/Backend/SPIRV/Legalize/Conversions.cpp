// The passes on convert_ functions.

#include "Backend/SPIRV/Legalize/Passes.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace clc::transforms {
namespace {

bool isConversion(const llvm::Value &value) { return builtinName(value).starts_with("convert_"); }

bool roundsIntegers(const llvm::Instruction &instruction) {
  std::string_view name = builtinName(instruction);
  return isConversion(instruction) && name.find("_rt") != name.npos &&
         instruction.getType()->isIntOrIntVectorTy() &&
         instruction.getOperand(0)->getType()->isIntOrIntVectorTy();
}

} // namespace

void dropIntegerRounding(llvm::Function &function) {
  rewriteEach(function, roundsIntegers, [](llvm::IRBuilder<> &, llvm::Instruction &call) {
    std::string_view name = builtinName(call);
    renameBuiltin(llvm::cast<llvm::CallInst>(call), name.substr(0, name.find("_rt")));
    return nullptr;
  });
}

void shieldConversions(llvm::Function &function) {
  llvm::SmallPtrSet<const llvm::BasicBlock *, 32> written;
  for (llvm::BasicBlock &block : function) {
    for (llvm::PHINode &phi : block.phis()) {
      for (llvm::Value *input : phi.incoming_values()) {
        auto *call = llvm::dyn_cast<llvm::CallInst>(input);
        if (!call || !isConversion(*call) || written.contains(call->getParent()))
          continue;
        llvm::IRBuilder<> builder(call->getNextNode());
        phi.replaceUsesOfWith(call, builder.CreateSelect(builder.getTrue(), call, call));
      }
    }
    written.insert(&block);
  }
}

} // namespace clc::transforms
