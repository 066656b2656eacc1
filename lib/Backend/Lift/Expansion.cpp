#include "Backend/Lift/Expansion.h"

#include <cmath>

namespace clc::lift {

namespace Intrinsic = llvm::Intrinsic;

Expansion::Expansion(Builder &builder, llvm::Instruction &operation)
    : builder(builder), operation(operation), type(operation.getType()),
      call(llvm::dyn_cast<llvm::IntrinsicInst>(&operation)),
      operands(call ? call->args() : operation.operands()) {
  if (llvm::isa<llvm::FPMathOperator>(operation))
    builder.setFastMathFlags(operation.getFastMathFlags());
}

bool Expansion::testsClass() const {
  return call && call->getIntrinsicID() == Intrinsic::is_fpclass;
}

llvm::Value *Expansion::repeated(llvm::ArrayRef<llvm::Value *> inputs, llvm::Type *result) {
  if (call) {
    llvm::SmallVector<llvm::Type *> overloads;
    if (!testsClass())
      overloads.push_back(result);
    if (result->isIntegerTy() && inputs[0]->getType()->isFloatingPointTy())
      overloads.push_back(inputs[0]->getType());
    return builder.CreateIntrinsic(call->getIntrinsicID(), overloads, inputs);
  }
  llvm::Instruction *copy = operation.clone();
  copy->mutateType(result);
  for (llvm::Use &operand : copy->operands())
    operand.set(inputs[operand.getOperandNo()]);
  return builder.Insert(copy);
}

llvm::Value *Expansion::byLanes() {
  llvm::Value *result = llvm::PoisonValue::get(type);
  for (unsigned lane = 0; lane < laneCount(type); ++lane) {
    llvm::SmallVector<llvm::Value *> inputs;
    for (llvm::Value *operand : operands)
      inputs.push_back(
          operand->getType()->isVectorTy() ? builder.CreateExtractElement(operand, lane) : operand);
    result = builder.CreateInsertElement(result, repeated(inputs, type->getScalarType()), lane);
  }
  return result;
}

/// A float has more than twice the digits of a half, so rounding twice does no harm.
llvm::Value *Expansion::widened(llvm::Type *wide) {
  const auto *comparison = llvm::dyn_cast<llvm::CmpInst>(&operation);
  bool keepsType = !comparison && type == operands[0]->getType();
  for (llvm::Value *&operand : operands)
    operand = wide->isFloatTy()
                  ? builder.CreateFPExt(operand, wide)
                  : builder.CreateIntCast(operand, wide, comparison && comparison->isSigned());
  llvm::Value *result = repeated(operands, keepsType ? wide : type);
  return !keepsType          ? result
         : wide->isFloatTy() ? builder.CreateFPTrunc(result, type)
                             : builder.CreateTrunc(result, type);
}

llvm::Value *Expansion::saturate(bool isSigned) {
  llvm::Value *from = operands[0];
  unsigned bits = type->getIntegerBitWidth();
  double limit = std::ldexp(1.0, bits - isSigned);
  auto beyond = [&](llvm::CmpInst::Predicate side, double bound, const llvm::APInt &result,
                    llvm::Value *otherwise) {
    return builder.CreateSelect(
        builder.CreateFCmp(side, from, llvm::ConstantFP::get(from->getType(), bound)),
        builder.getInt(result), otherwise);
  };
  llvm::Value *result =
      isSigned ? builder.CreateFPToSI(from, type) : builder.CreateFPToUI(from, type);
  result = beyond(llvm::CmpInst::FCMP_OGE, limit, llvm::APInt::getLowBitsSet(bits, bits - isSigned),
                  result);
  if (isSigned)
    result = beyond(llvm::CmpInst::FCMP_OLE, -limit, llvm::APInt::getSignMask(bits), result);
  return beyond(isSigned ? llvm::CmpInst::FCMP_UNO : llvm::CmpInst::FCMP_ULE, 0,
                llvm::APInt(bits, 0), result);
}

llvm::Value *Expansion::copySign() {
  llvm::APInt sign = llvm::APInt::getSignMask(type->getScalarSizeInBits());
  auto bitsOf = [&](llvm::Value *value, const llvm::APInt &mask) {
    return builder.CreateAnd(builder.CreateBitCast(value, builder.getIntNTy(sign.getBitWidth())),
                             mask);
  };
  llvm::Value *size = bitsOf(operands[0], ~sign);
  return builder.CreateBitCast(builder.CreateOr(size, bitsOf(operands[1], sign)), type);
}

llvm::Value *Expansion::testClass() {
  const llvm::fltSemantics &format = operands[0]->getType()->getFltSemantics();
  llvm::APInt infinity = llvm::APFloat::getInf(format).bitcastToAPInt();
  llvm::APInt sign = llvm::APInt::getSignMask(infinity.getBitWidth()), zero = sign ^ sign;
  // Where zeros, denormals, normals, infinities, signalling and quiet NaNs start, and where all
  // end.
  const llvm::APInt starts[] = {
      zero,     zero + 1,     llvm::APFloat::getSmallestNormalized(format).bitcastToAPInt(),
      infinity, infinity + 1, llvm::APFloat::getQNaN(format).bitcastToAPInt(),
      sign};
  // For each bit of the mask, its class when positive and when negative; 6 is none.
  constexpr unsigned classes[][2] = {{4, 4}, {5, 5}, {6, 3}, {6, 2}, {6, 1},
                                     {6, 0}, {0, 6}, {1, 6}, {2, 6}, {3, 6}};
  llvm::Value *bits = builder.CreateBitCast(operands[0], builder.getIntNTy(sign.getBitWidth()));
  std::uint64_t mask = llvm::cast<llvm::ConstantInt>(operands[1])->getZExtValue();
  llvm::Value *result = builder.getFalse();
  for (unsigned bit = 0; bit < std::size(classes); ++bit)
    for (bool isNegative : {false, true})
      if (unsigned kind = classes[bit][isNegative]; mask >> bit & 1 && kind < 6) {
        llvm::Value *past =
            builder.CreateSub(bits, builder.getInt(starts[kind] + (isNegative ? sign : zero)));
        result = builder.CreateOr(
            builder.CreateICmpULT(past, builder.getInt(starts[kind + 1] - starts[kind])), result);
      }
  return result;
}

llvm::StringRef nameOfOperation(const llvm::Instruction &operation) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&operation);
  return call ? call->getCalledOperand()->getName() : operation.getOpcodeName();
}

} // namespace clc::lift
