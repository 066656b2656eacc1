// The passes on atomic operations.

#include "Transforms/Passes.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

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

bool lacksInstruction(const llvm::Instruction &instruction) {
  const auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction);
  return update && (update->getOperation() == llvm::AtomicRMWInst::Nand ||
                    update->isFloatingPointOperation());
}

llvm::Value *exchangeUntilDone(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  auto &update = llvm::cast<llvm::AtomicRMWInst>(instruction);
  llvm::Type *bits = builder.getIntNTy(update.getType()->getPrimitiveSizeInBits());
  llvm::Value *address = elementAddress(builder, update.getPointerOperand(), bits, 0);
  llvm::BasicBlock *before = update.getParent();
  llvm::BasicBlock *after = before->splitBasicBlock(&update);
  auto *loop = llvm::BasicBlock::Create(update.getContext(), "", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, loop);

  builder.SetInsertPoint(loop);
  llvm::PHINode *guess = builder.CreatePHI(bits, 2);
  llvm::Value *old = builder.CreateBitCast(guess, update.getType());
  llvm::Value *wanted =
      llvm::buildAtomicRMWValue(update.getOperation(), builder, old, update.getValOperand());
  llvm::Value *exchange = builder.CreateAtomicCmpXchg(
      address, guess, builder.CreateBitCast(wanted, bits), update.getAlign(), update.getOrdering(),
      llvm::AtomicOrdering::Monotonic, update.getSyncScopeID());
  guess->addIncoming(llvm::Constant::getNullValue(bits), before);
  guess->addIncoming(builder.CreateExtractValue(exchange, 0), loop);
  builder.CreateCondBr(builder.CreateExtractValue(exchange, 1), after, loop);
  return old;
}

} // namespace

void loopAtomicUpdates(llvm::Function &function) {
  rewriteEach(function, lacksInstruction, exchangeUntilDone);
}

void exchangeFloatsAsIntegers(llvm::Function &function) {
  rewriteEach(function, exchangesFloats, exchangeBits);
}

} // namespace clc::transforms
