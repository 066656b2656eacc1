// SPIR-V compares and exchanges only integers. Given floats, translator 15 aborts and later ones
// write an invalid module.

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

bool exchangesFloats(const llvm::Instruction &instruction) {
  return builtinName(instruction).starts_with("atomic_compare_exchange_") &&
         instruction.getOperand(2)->getType()->isFloatingPointTy();
}

/// The mangled name of the overload for unsigned integers. The type stands in it three times, for
/// the object, the expected and the desired value, with no other small letter between them.
std::string integerOverload(std::string name, bool isDouble) {
  constexpr std::string_view marker = "_Atomic";
  std::size_t position = name.find(marker) + marker.size();
  for (int i = 0; i < 3; ++i) {
    position = name.find(isDouble ? 'd' : 'f', position);
    name.at(position) = isDouble ? 'm' : 'j';
  }
  return name;
}

llvm::Value *exchangeBits(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  llvm::SmallVector<llvm::Value *> arguments(call.args());
  llvm::Type *real = arguments[2]->getType();
  llvm::Type *integer = builder.getIntNTy(real->getScalarSizeInBits());
  arguments[0] = elementAddress(builder, arguments[0], integer, 0);
  arguments[1] = elementAddress(builder, arguments[1], integer, 0);
  arguments[2] = builder.CreateBitCast(arguments[2], integer);
  return callOverload(
      call, integerOverload(call.getCalledFunction()->getName().str(), real->isDoubleTy()),
      arguments);
}

} // namespace

void exchangeFloatsAsIntegers(llvm::Function &function) {
  rewriteEach(function, exchangesFloats, exchangeBits);
}

} // namespace clc::transforms
