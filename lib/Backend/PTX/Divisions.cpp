// A GPU divides integers in software, with 20 instructions for ints and 70 for longs.

#include "Backend/PTX/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/BypassSlowDivision.h>

namespace clc::ptx {
namespace {

using Opcode = llvm::Instruction;

/// Multiplies by a reciprocal that is rounded up so little that no quotient changes (Granlund and
/// Montgomery, 1994). `size` is no power of two. A negative quotient comes out one too low.
llvm::Value *timesReciprocal(Builder &builder, llvm::Value *number, const llvm::APInt &size,
                             bool isSigned) {
  unsigned width = size.getBitWidth(), log = size.logBase2();
  llvm::APInt divisor = size.zext(2 * width + 1);
  auto power = [&](unsigned bit) { return llvm::APInt::getOneBitSet(2 * width + 1, bit); };
  unsigned scale = width + log - isSigned;
  // Otherwise the reciprocal needs one more bit than a factor has, which an addition supplies.
  bool fits = (divisor - power(scale).urem(divisor)).ule(power(log));
  llvm::APInt reciprocal = power(scale + !fits).udiv(divisor) + 1;
  llvm::Value *high =
      highProduct(builder, number, builder.getInt(reciprocal.trunc(width)), isSigned);
  if (isSigned)
    return builder.CreateAShr(fits ? high : builder.CreateAdd(high, number), log - fits);
  if (!fits)
    high = builder.CreateAdd(builder.CreateLShr(builder.CreateSub(number, high), 1), high);
  return builder.CreateLShr(high, log);
}

llvm::Value *quotientOf(Builder &builder, llvm::Value *number, const llvm::APInt &divisor,
                        bool isSigned) {
  unsigned top = divisor.getBitWidth() - 1;
  llvm::APInt size = isSigned ? divisor.abs() : divisor;
  if (!isSigned)
    return size.isPowerOf2() ? builder.CreateLShr(number, size.logBase2())
                             : timesReciprocal(builder, number, size, isSigned);
  llvm::Value *sign = builder.CreateAShr(number, top);
  llvm::Value *quotient = number;
  if (!size.isPowerOf2())
    quotient = builder.CreateSub(timesReciprocal(builder, number, size, isSigned), sign);
  else if (unsigned log = size.logBase2())
    quotient =
        builder.CreateAShr(builder.CreateAdd(number, builder.CreateLShr(sign, top + 1 - log)), log);
  return divisor.isNegative() ? builder.CreateNeg(quotient) : quotient;
}

llvm::Value *divideByConstant(Builder &builder, llvm::Instruction &division) {
  unsigned opcode = division.getOpcode();
  bool isSigned = opcode == Opcode::SDiv || opcode == Opcode::SRem;
  llvm::Type *word = builder.getIntNTy(division.getType()->getIntegerBitWidth() > 32 ? 64 : 32);
  llvm::Value *number = builder.CreateIntCast(division.getOperand(0), word, isSigned);
  auto *divisor =
      llvm::cast<llvm::ConstantInt>(builder.CreateIntCast(division.getOperand(1), word, isSigned));
  llvm::Value *result = quotientOf(builder, number, divisor->getValue(), isSigned);
  if (opcode == Opcode::SRem || opcode == Opcode::URem)
    result = builder.CreateSub(number, builder.CreateMul(result, divisor));
  return builder.CreateTrunc(result, division.getType());
}

} // namespace

void speedUpDivisions(llvm::Function &function) {
  llvm::SmallSetVector<llvm::BasicBlock *, 4> withLongs;
  auto hasConstant = [](const llvm::Instruction &each) {
    const auto *divisor =
        each.isIntDivRem() ? llvm::dyn_cast<llvm::ConstantInt>(each.getOperand(1)) : nullptr;
    return divisor && !divisor->isZero();
  };
  rewriteEach(function, hasConstant, divideByConstant);
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (instruction.isIntDivRem() && instruction.getType()->isIntegerTy(64))
      withLongs.insert(instruction.getParent());
  llvm::DenseMap<unsigned, unsigned> widths;
  widths[64] = 32;
  for (llvm::BasicBlock *block : withLongs)
    llvm::bypassSlowDivision(block, widths);
}

} // namespace clc::ptx
