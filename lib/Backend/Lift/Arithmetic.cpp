// Arithmetic, comparisons and operations on bits.

#include "Backend/Lift/Reader.h"

namespace clc::lift {
namespace {

using enum spv::Op;
using Binary = llvm::Instruction::BinaryOps;
using Compare = llvm::CmpInst::Predicate;

constexpr std::pair<spv::Op, Binary> binaryOperators[] = {{OpIAdd, Binary::Add},
                                                          {OpISub, Binary::Sub},
                                                          {OpIMul, Binary::Mul},
                                                          {OpUDiv, Binary::UDiv},
                                                          {OpSDiv, Binary::SDiv},
                                                          {OpUMod, Binary::URem},
                                                          {OpSRem, Binary::SRem},
                                                          {OpFAdd, Binary::FAdd},
                                                          {OpFSub, Binary::FSub},
                                                          {OpFMul, Binary::FMul},
                                                          {OpVectorTimesScalar, Binary::FMul},
                                                          {OpFDiv, Binary::FDiv},
                                                          {OpShiftLeftLogical, Binary::Shl},
                                                          {OpShiftRightLogical, Binary::LShr},
                                                          {OpShiftRightArithmetic, Binary::AShr},
                                                          {OpBitwiseAnd, Binary::And},
                                                          {OpBitwiseOr, Binary::Or},
                                                          {OpBitwiseXor, Binary::Xor}};

constexpr std::pair<spv::Op, Compare> comparisons[] = {
    {OpIEqual, Compare::ICMP_EQ},
    {OpLogicalEqual, Compare::ICMP_EQ},
    {OpPtrEqual, Compare::ICMP_EQ},
    {OpINotEqual, Compare::ICMP_NE},
    {OpLogicalNotEqual, Compare::ICMP_NE},
    {OpPtrNotEqual, Compare::ICMP_NE},
    {OpUGreaterThan, Compare::ICMP_UGT},
    {OpSGreaterThan, Compare::ICMP_SGT},
    {OpUGreaterThanEqual, Compare::ICMP_UGE},
    {OpSGreaterThanEqual, Compare::ICMP_SGE},
    {OpULessThan, Compare::ICMP_ULT},
    {OpSLessThan, Compare::ICMP_SLT},
    {OpULessThanEqual, Compare::ICMP_ULE},
    {OpSLessThanEqual, Compare::ICMP_SLE},
    {OpFOrdEqual, Compare::FCMP_OEQ},
    {OpFUnordEqual, Compare::FCMP_UEQ},
    {OpFOrdNotEqual, Compare::FCMP_ONE},
    {OpLessOrGreater, Compare::FCMP_ONE},
    {OpFUnordNotEqual, Compare::FCMP_UNE},
    {OpFOrdLessThan, Compare::FCMP_OLT},
    {OpFUnordLessThan, Compare::FCMP_ULT},
    {OpFOrdGreaterThan, Compare::FCMP_OGT},
    {OpFUnordGreaterThan, Compare::FCMP_UGT},
    {OpFOrdLessThanEqual, Compare::FCMP_OLE},
    {OpFUnordLessThanEqual, Compare::FCMP_ULE},
    {OpFOrdGreaterThanEqual, Compare::FCMP_OGE},
    {OpFUnordGreaterThanEqual, Compare::FCMP_UGE},
    {OpOrdered, Compare::FCMP_ORD},
    {OpUnordered, Compare::FCMP_UNO}};

/// Kernels test for NaN and infinity whatever their options promise, so that promise is not used.
void addFlags(const Reader &reader, Id id, llvm::Instruction &operation) {
  if (llvm::isa<llvm::OverflowingBinaryOperator>(operation)) {
    operation.setHasNoSignedWrap(reader.index.decoration(id, spv::Decoration::NoSignedWrap));
    operation.setHasNoUnsignedWrap(reader.index.decoration(id, spv::Decoration::NoUnsignedWrap));
  }
  const Instruction *mode = reader.index.decoration(id, spv::Decoration::FPFastMathMode);
  if (!mode || !llvm::isa<llvm::FPMathOperator>(operation))
    return;
  using enum spv::FPFastMathModeMask;
  auto allows = [&](spv::FPFastMathModeMask bit) {
    return (mode->operand(2) & static_cast<spirv::Word>(bit | Fast)) != 0;
  };
  operation.setHasNoSignedZeros(allows(NSZ));
  operation.setHasAllowReciprocal(allows(AllowRecip));
  operation.setHasApproxFunc(allows(Fast));
  operation.setHasAllowReassoc(allows(Fast));
}

llvm::Value *readBinary(Reader &reader, const Instruction &instruction, Binary kind) {
  Values sides = reader.operands(instruction);
  llvm::Type *type = sides[0]->getType();
  if (instruction.opcode == OpVectorTimesScalar)
    sides[1] = reader.builder.CreateVectorSplat(laneCount(type), sides[1]);
  else if (llvm::Instruction::isShift(kind))
    sides[1] = reader.builder.CreateZExtOrTrunc(sides[1], type);
  llvm::Value *result = reader.builder.CreateBinOp(kind, sides[0], sides[1]);
  if (auto *operation = llvm::dyn_cast<llvm::Instruction>(result))
    addFlags(reader, instruction.result, *operation);
  return result;
}

llvm::Value *bitsOf(Builder &builder, llvm::Value *number) {
  llvm::Type *type = number->getType();
  return builder.CreateBitCast(
      number, type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits())));
}

llvm::Value *classify(Builder &builder, spv::Op opcode, llvm::Value *number) {
  llvm::Type *type = number->getType();
  llvm::Value *size = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, number);
  llvm::Value *infinity = llvm::ConstantFP::getInfinity(type);
  if (opcode == OpIsInf)
    return builder.CreateFCmpOEQ(size, infinity);
  llvm::Value *isFinite = builder.CreateFCmpOLT(size, infinity);
  if (opcode == OpIsFinite)
    return isFinite;
  auto smallest = llvm::APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics());
  return builder.CreateAnd(isFinite,
                           builder.CreateFCmpOGE(size, llvm::ConstantFP::get(type, smallest)));
}

/// Turns the remainder with the sign of the dividend into that with the sign of the divisor.
llvm::Value *toModulus(Builder &builder, llvm::Value *remainder, llvm::Value *divisor) {
  llvm::Value *zero = llvm::Constant::getNullValue(remainder->getType());
  bool isFloat = zero->getType()->isFPOrFPVectorTy();
  llvm::Value *signsDiffer =
      builder.CreateIsNeg(builder.CreateXor(bitsOf(builder, remainder), bitsOf(builder, divisor)));
  llvm::Value *isLeft =
      builder.CreateCmp(isFloat ? Compare::FCMP_ONE : Compare::ICMP_NE, remainder, zero);
  return builder.CreateSelect(
      builder.CreateAnd(isLeft, signsDiffer),
      builder.CreateBinOp(isFloat ? Binary::FAdd : Binary::Add, remainder, divisor), remainder);
}

llvm::Value *floatRemainder(Reader &reader, const Values &sides) {
  llvm::Type *type = sides[0]->getType();
  return reader.mapLanes(type, sides, [&](Values &lane, unsigned) {
    return callLibrary(reader.builder, "fmod_f" + llvm::Twine(type->getScalarSizeInBits()),
                       type->getScalarType(), lane);
  });
}

llvm::Value *fold(Builder &builder, Binary kind, llvm::Value *vector) {
  llvm::Value *total = builder.CreateExtractElement(vector, std::uint64_t(0));
  for (unsigned lane = 1; lane < laneCount(vector->getType()); ++lane)
    total = builder.CreateBinOp(kind, total, builder.CreateExtractElement(vector, lane));
  return total;
}

llvm::Value *floatDot(Reader &reader, const Values &sides) {
  Builder &builder = reader.builder;
  llvm::Value *total = nullptr;
  reader.mapLanes(sides[0]->getType(), sides, [&](Values &lane, unsigned) {
    return total = total ? builder.CreateIntrinsic(llvm::Intrinsic::fmuladd, total->getType(),
                                                   {lane[0], lane[1], total})
                         : builder.CreateFMul(lane[0], lane[1]);
  });
  return total;
}

llvm::Value *integerDot(Reader &reader, const Instruction &instruction, Values values) {
  Builder &builder = reader.builder;
  spv::Op opcode = instruction.opcode;
  bool isSigned[] = {opcode != OpUDot && opcode != OpUDotAccSat,
                     opcode == OpSDot || opcode == OpSDotAccSat};
  for (unsigned side : {0, 1}) {
    llvm::Value *&lanes = values[side];
    if (!lanes->getType()->isVectorTy())
      lanes = builder.CreateBitCast(lanes, llvm::FixedVectorType::get(builder.getInt8Ty(), 4));
    lanes = builder.CreateIntCast(
        lanes, lanes->getType()->getWithNewType(reader.type(instruction.type)), isSigned[side]);
  }
  llvm::Value *sum = fold(builder, Binary::Add, builder.CreateMul(values[0], values[1]));
  if (values.size() == 2)
    return sum;
  return builder.CreateBinaryIntrinsic(
      isSigned[0] ? llvm::Intrinsic::sadd_sat : llvm::Intrinsic::uadd_sat, sum, values[2]);
}

/// The pair of the low and the high half of a result of twice the width.
llvm::Value *extended(Reader &reader, const Instruction &instruction, const Values &sides) {
  Builder &builder = reader.builder;
  spv::Op opcode = instruction.opcode;
  llvm::Type *type = sides[0]->getType();
  unsigned bits = type->getScalarSizeInBits();
  auto widen = [&](llvm::Value *side) {
    return builder.CreateIntCast(side, type->getWithNewBitWidth(2 * bits),
                                 opcode == OpSMulExtended);
  };
  llvm::Value *left = widen(sides[0]);
  llvm::Value *whole = builder.CreateBinOp(opcode == OpIAddCarry    ? Binary::Add
                                           : opcode == OpISubBorrow ? Binary::Sub
                                                                    : Binary::Mul,
                                           left, widen(sides[1]));
  llvm::Value *high = builder.CreateLShr(whole, opcode == OpISubBorrow ? 2 * bits - 1 : bits);
  return reader.compose(reader.type(instruction.type),
                        {builder.CreateTrunc(whole, type), builder.CreateTrunc(high, type)});
}

llvm::Value *bitField(Reader &reader, spv::Op opcode, const Values &values) {
  Builder &builder = reader.builder;
  llvm::Type *type = values[0]->getType()->getScalarType();
  return reader.mapLanes(values[0]->getType(), values, [&](Values &lane, unsigned) {
    llvm::Value *count = builder.CreateZExtOrTrunc(lane.pop_back_val(), type);
    llvm::Value *offset = builder.CreateZExtOrTrunc(lane.pop_back_val(), type);
    llvm::Value *spare =
        builder.CreateSub(llvm::ConstantInt::get(type, type->getIntegerBitWidth()), count);
    llvm::Value *isEmpty = builder.CreateIsNull(count);
    if (opcode == OpBitFieldInsert) {
      llvm::Value *ones = builder.CreateLShr(llvm::Constant::getAllOnesValue(type), spare);
      llvm::Value *changes = builder.CreateXor(lane[0], builder.CreateShl(lane[1], offset));
      changes = builder.CreateAnd(changes, builder.CreateShl(ones, offset));
      return builder.CreateSelect(isEmpty, lane[0], builder.CreateXor(lane[0], changes));
    }
    llvm::Value *atTop = builder.CreateShl(lane[0], builder.CreateSub(spare, offset));
    llvm::Value *field = builder.CreateBinOp(
        opcode == OpBitFieldSExtract ? Binary::AShr : Binary::LShr, atTop, spare);
    return builder.CreateSelect(isEmpty, llvm::Constant::getNullValue(type), field);
  });
}

} // namespace

llvm::Value *readArithmetic(Reader &reader, const Instruction &instruction) {
  Builder &builder = reader.builder;
  spv::Op opcode = instruction.opcode;
  for (auto [known, kind] : binaryOperators)
    if (known == opcode)
      return readBinary(reader, instruction, kind);
  bool isOurs = spirv::isBetween(opcode, OpSNegate, OpBitCount) ||
                spirv::isBetween(opcode, OpPtrEqual, OpPtrNotEqual) ||
                spirv::isBetween(opcode, OpSDot, OpSUDotAccSat);
  if (!isOurs)
    return nullptr;
  Values values = reader.operands(instruction);
  for (auto [known, predicate] : comparisons)
    if (known == opcode)
      return builder.CreateCmp(predicate, values[0], values[1]);

  switch (opcode) {
  case OpSNegate:
    return builder.CreateNeg(values[0]);
  case OpFNegate:
    return builder.CreateFNeg(values[0]);
  case OpNot:
  case OpLogicalNot:
    return builder.CreateNot(values[0]);
  // In SPIR-V an undefined side does not spoil a result that the other side decides.
  case OpLogicalAnd:
    return builder.CreateAnd(builder.CreateFreeze(values[0]), builder.CreateFreeze(values[1]));
  case OpLogicalOr:
    return builder.CreateOr(builder.CreateFreeze(values[0]), builder.CreateFreeze(values[1]));
  case OpSelect:
    return builder.CreateSelect(values[0], values[1], values[2]);
  case OpSMod:
    return toModulus(builder, builder.CreateSRem(values[0], values[1]), values[1]);
  case OpFRem:
    return floatRemainder(reader, values);
  case OpFMod:
    return toModulus(builder, floatRemainder(reader, values), values[1]);
  case OpAny:
  case OpAll:
    return fold(builder, opcode == OpAny ? Binary::Or : Binary::And, values[0]);
  case OpIsNan:
    return builder.CreateFCmpUNO(values[0], values[0]);
  case OpIsInf:
  case OpIsFinite:
  case OpIsNormal:
    return classify(builder, opcode, values[0]);
  case OpSignBitSet:
    return builder.CreateIsNeg(bitsOf(builder, values[0]));
  case OpDot:
    return floatDot(reader, values);
  case OpSDot:
  case OpUDot:
  case OpSUDot:
  case OpSDotAccSat:
  case OpUDotAccSat:
  case OpSUDotAccSat:
    return integerDot(reader, instruction, values);
  case OpIAddCarry:
  case OpISubBorrow:
  case OpUMulExtended:
  case OpSMulExtended:
    return extended(reader, instruction, values);
  case OpBitFieldInsert:
  case OpBitFieldSExtract:
  case OpBitFieldUExtract:
    return bitField(reader, opcode, values);
  case OpBitReverse:
    return builder.CreateUnaryIntrinsic(llvm::Intrinsic::bitreverse, values[0]);
  case OpBitCount:
    return builder.CreateZExtOrTrunc(
        builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, values[0]),
        reader.type(instruction.type));
  default:
    return nullptr;
  }
}

} // namespace clc::lift
