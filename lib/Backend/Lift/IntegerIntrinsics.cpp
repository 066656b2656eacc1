// expandIntegerIntrinsic of Expansion.h.

#include "Backend/Lift/Expansion.h"

namespace clc::lift {
namespace {

llvm::Value *swapBytes(Builder &builder, llvm::Value *value) {
  unsigned bytes = value->getType()->getIntegerBitWidth() / 8;
  llvm::Value *result = llvm::ConstantInt::get(value->getType(), 0);
  for (unsigned byte = 0; byte < bytes; ++byte) {
    llvm::Value *part = builder.CreateAnd(builder.CreateLShr(value, 8 * byte), 0xff);
    result = builder.CreateOr(builder.CreateShl(part, 8 * (bytes - 1 - byte)), result);
  }
  return result;
}

llvm::Value *funnel(Builder &builder, llvm::IntrinsicInst &call) {
  bool goesLeft = call.getIntrinsicID() == llvm::Intrinsic::fshl;
  unsigned bits = call.getType()->getIntegerBitWidth();
  llvm::Value *width = llvm::ConstantInt::get(call.getType(), bits);
  llvm::Value *count = llvm::isPowerOf2_32(bits)
                           ? builder.CreateAnd(call.getArgOperand(2), bits - 1)
                           : builder.CreateURem(call.getArgOperand(2), width);
  llvm::Value *rest = builder.CreateSub(width, count);
  llvm::Value *high = builder.CreateShl(call.getArgOperand(0), goesLeft ? count : rest);
  llvm::Value *both =
      builder.CreateOr(high, builder.CreateLShr(call.getArgOperand(1), goesLeft ? rest : count));
  return builder.CreateSelect(builder.CreateIsNull(count), call.getArgOperand(goesLeft ? 0 : 1),
                              both);
}

llvm::Value *overflows(Builder &builder, llvm::BinaryOpIntrinsic &call, llvm::Value *result) {
  llvm::Value *left = call.getLHS();
  llvm::Value *right = call.getRHS();
  if (call.getBinaryOp() == llvm::Instruction::Mul) {
    llvm::Type *wide = builder.getIntNTy(2 * result->getType()->getIntegerBitWidth());
    for (llvm::Value **each : {&left, &right, &result})
      *each = builder.CreateIntCast(*each, wide, call.isSigned());
    return builder.CreateICmpNE(builder.CreateMul(left, right), result);
  }
  bool adds = call.getBinaryOp() == llvm::Instruction::Add;
  if (!call.isSigned())
    return adds ? builder.CreateICmpULT(result, left) : builder.CreateICmpULT(left, right);
  llvm::Value *changedSign = builder.CreateXor(result, left);
  return builder.CreateIsNeg(
      builder.CreateAnd(changedSign, builder.CreateXor(adds ? result : left, right)));
}

llvm::Value *checked(Builder &builder, llvm::BinaryOpIntrinsic &call) {
  llvm::Value *result = builder.CreateBinOp(call.getBinaryOp(), call.getLHS(), call.getRHS());
  llvm::Value *isWrong = overflows(builder, call, result);
  if (llvm::isa<llvm::WithOverflowInst>(call))
    return builder.CreateInsertValue(
        builder.CreateInsertValue(llvm::PoisonValue::get(call.getType()), result, 0), isWrong, 1);
  unsigned bits = result->getType()->getIntegerBitWidth();
  llvm::Value *limit = builder.getInt(
      llvm::APInt::getLowBitsSet(bits, call.getBinaryOp() == llvm::Instruction::Add ? bits : 0));
  if (call.isSigned())
    limit = builder.CreateXor(builder.CreateAShr(result, bits - 1), llvm::APInt::getSignMask(bits));
  return builder.CreateSelect(isWrong, limit, result);
}

/// llvm.scmp and llvm.ucmp, which only later versions name.
llvm::Value *compareThreeWays(Builder &builder, llvm::IntrinsicInst &call) {
  llvm::StringRef name = call.getCalledFunction()->getName();
  if (!name.contains("cmp."))
    return nullptr;
  auto isLess = [&](unsigned first) {
    return builder.CreateZExt(builder.CreateICmp(name.contains("scmp") ? llvm::CmpInst::ICMP_SLT
                                                                       : llvm::CmpInst::ICMP_ULT,
                                                 call.getArgOperand(first),
                                                 call.getArgOperand(1 - first)),
                              call.getType());
  };
  llvm::Value *isGreater = isLess(1);
  return builder.CreateSub(isGreater, isLess(0));
}

} // namespace

llvm::Value *expandIntegerIntrinsic(Builder &builder, llvm::IntrinsicInst &call) {
  llvm::Value *first = call.getArgOperand(0);
  if (auto *extreme = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call))
    return builder.CreateSelect(
        builder.CreateICmp(extreme->getPredicate(), first, extreme->getRHS()), first,
        extreme->getRHS());
  if (auto *arithmetic = llvm::dyn_cast<llvm::BinaryOpIntrinsic>(&call))
    return checked(builder, *arithmetic);
  switch (call.getIntrinsicID()) {
  case llvm::Intrinsic::abs: {
    llvm::Value *isNegative = builder.CreateIsNeg(first);
    return builder.CreateSelect(isNegative, builder.CreateNeg(first), first);
  }
  case llvm::Intrinsic::bswap:
    return swapBytes(builder, first);
  case llvm::Intrinsic::fshl:
  case llvm::Intrinsic::fshr:
    return funnel(builder, call);
  default:
    return compareThreeWays(builder, call);
  }
}

} // namespace clc::lift
