// In OpenCL C `long long` has 128 bits, so a literal such as 1ULL is enough to bring that width
// in. Division, conversions and switches are first spelled in simpler 128-bit operations; then
// each of those is done on the two halves, which a bitcast to a vector gives.

#include "Transforms/Passes.h"

#include <llvm/IR/IntrinsicInst.h>

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Instruction;
using llvm::Value;

bool isWide(const llvm::Type *type) { return type->isIntegerTy(128); }
bool involvesWide(const Instruction &instruction) { return involves(instruction, isWide); }

llvm::Type *pairType(Builder &builder) {
  return llvm::FixedVectorType::get(builder.getInt64Ty(), 2);
}

struct Halves {
  Value *low;
  Value *high;
};

Halves split(Builder &builder, Value *value) {
  if (auto *constant = llvm::dyn_cast<llvm::ConstantInt>(value))
    return {builder.getInt(constant->getValue().trunc(64)),
            builder.getInt(constant->getValue().extractBits(64, 64))};
  Value *pair = builder.CreateBitCast(value, pairType(builder));
  return {builder.CreateExtractElement(pair, builder.getInt32(0)),
          builder.CreateExtractElement(pair, builder.getInt32(1))};
}

Value *join(Builder &builder, Halves halves) {
  Value *pair = llvm::UndefValue::get(pairType(builder));
  pair = builder.CreateInsertElement(pair, halves.low, builder.getInt32(0));
  pair = builder.CreateInsertElement(pair, halves.high, builder.getInt32(1));
  // Not folded: the translator has no bitcast of constants.
  return builder.Insert(new llvm::BitCastInst(pair, builder.getInt128Ty()));
}

Value *negateIf(Builder &builder, Value *condition, Value *value) {
  return builder.CreateSelect(condition, builder.CreateNeg(value), value);
}

/// Long division, a bit a turn. Returns quotient and remainder, and leaves the builder after it.
std::pair<Value *, Value *> divideUnsigned(Builder &builder, Value *dividend, Value *divisor) {
  Instruction *position = &*builder.GetInsertPoint();
  llvm::BasicBlock *before = position->getParent();
  llvm::BasicBlock *after = before->splitBasicBlock(position);
  auto *loop = llvm::BasicBlock::Create(builder.getContext(), "", before->getParent(), after);
  before->getTerminator()->setSuccessor(0, loop);

  builder.SetInsertPoint(loop);
  auto carried = [&](Value *first) {
    llvm::PHINode *phi = builder.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, before);
    return phi;
  };
  llvm::PHINode *turns = carried(builder.getInt32(128));
  llvm::PHINode *bits = carried(dividend);
  llvm::PHINode *rest = carried(builder.getIntN(128, 0));
  Value *nextBit = builder.CreateLShr(bits, 127);
  Value *candidate = builder.CreateOr(builder.CreateShl(rest, 1), nextBit);
  Value *overflowed = builder.CreateIsNeg(rest);
  Value *fits = builder.CreateOr(overflowed, builder.CreateICmpUGE(candidate, divisor));
  Value *remainder = builder.CreateSelect(fits, builder.CreateSub(candidate, divisor), candidate);
  Value *newBit = builder.CreateZExt(fits, bits->getType());
  Value *quotient = builder.CreateOr(builder.CreateShl(bits, 1), newBit);
  Value *turnsLeft = builder.CreateSub(turns, builder.getInt32(1));
  turns->addIncoming(turnsLeft, loop);
  bits->addIncoming(quotient, loop);
  rest->addIncoming(remainder, loop);
  builder.CreateCondBr(builder.CreateIsNull(turnsLeft), after, loop);
  builder.SetInsertPoint(position);
  return {quotient, remainder};
}

Value *expandDivision(Builder &builder, Instruction &division) {
  Value *a = division.getOperand(0);
  Value *b = division.getOperand(1);
  unsigned opcode = division.getOpcode();
  if (opcode == Instruction::UDiv || opcode == Instruction::URem) {
    auto [quotient, remainder] = divideUnsigned(builder, a, b);
    return opcode == Instruction::UDiv ? quotient : remainder;
  }
  Value *aIsNegative = builder.CreateIsNeg(a);
  Value *bIsNegative = builder.CreateIsNeg(b);
  a = negateIf(builder, aIsNegative, a);
  b = negateIf(builder, bIsNegative, b);
  auto [quotient, remainder] = divideUnsigned(builder, a, b);
  return opcode == Instruction::SDiv
             ? negateIf(builder, builder.CreateXor(aIsNegative, bIsNegative), quotient)
             : negateIf(builder, aIsNegative, remainder);
}

/// Half can't hold the powers of two that the conversions scale by.
llvm::Type *workingType(Builder &builder, llvm::Type *real) {
  return real->isHalfTy() ? builder.getFloatTy() : real;
}

/// Rounds once: the bits shifted out only decide the lowest bit of what is converted.
Value *expandToReal(Builder &builder, Value *value, llvm::Type *type, bool isSigned) {
  Value *negative = isSigned ? builder.CreateIsNeg(value) : builder.getFalse();
  value = negateIf(builder, negative, value);
  llvm::Type *real = workingType(builder, type);
  Value *high = builder.CreateOr(split(builder, value).high, 1);
  Value *zeros = builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, high, builder.getFalse());
  Value *excess =
      builder.CreateZExt(builder.CreateSub(builder.getInt64(64), zeros), value->getType());
  Value *kept = builder.CreateLShr(value, excess);
  Value *inexact = builder.CreateICmpNE(builder.CreateShl(kept, excess), value);
  Value *sticky = builder.CreateZExt(inexact, builder.getInt64Ty());
  Value *top = builder.CreateUIToFP(builder.CreateOr(split(builder, kept).low, sticky), real);
  Value *halfScale =
      builder.CreateUIToFP(builder.CreateLShr(builder.getInt64(1ULL << 63), zeros), real);
  Value *large = builder.CreateFMul(builder.CreateFAdd(top, top), halfScale);
  Halves halves = split(builder, value);
  Value *small = builder.CreateUIToFP(halves.low, real);
  Value *size = builder.CreateSelect(builder.CreateIsNull(halves.high), small, large);
  return builder.CreateFPCast(builder.CreateSelect(negative, builder.CreateFNeg(size), size), type);
}

Value *expandFromReal(Builder &builder, Value *value) {
  llvm::Type *real = workingType(builder, value->getType());
  value = builder.CreateFPCast(value, real);
  Value *negative = builder.CreateFCmpOLT(value, llvm::Constant::getNullValue(real));
  value = builder.CreateSelect(negative, builder.CreateFNeg(value), value);
  Value *high = builder.CreateFPToUI(
      builder.CreateFMul(value, llvm::ConstantFP::get(real, 0x1p-64)), builder.getInt64Ty());
  Value *taken =
      builder.CreateFMul(builder.CreateUIToFP(high, real), llvm::ConstantFP::get(real, 0x1p64));
  Value *low = builder.CreateFPToUI(builder.CreateFSub(value, taken), builder.getInt64Ty());
  return negateIf(builder, negative, join(builder, {low, high}));
}

/// Switches on the number of the case instead.
void renumberCases(Builder &builder, llvm::SwitchInst &choice) {
  Value *number = builder.getInt32(choice.getNumCases());
  for (auto option : choice.cases()) {
    llvm::ConstantInt *index = builder.getInt32(option.getCaseIndex());
    number = builder.CreateSelect(
        builder.CreateICmpEQ(choice.getCondition(), option.getCaseValue()), index, number);
    option.setValue(index);
  }
  choice.setCondition(number);
}

/// Null for an intrinsic that doesn't count bits.
Value *expandBitCount(Builder &builder, const llvm::IntrinsicInst &call) {
  llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (id != llvm::Intrinsic::ctlz && id != llvm::Intrinsic::cttz && id != llvm::Intrinsic::ctpop)
    return nullptr;
  auto count = [&](Value *half) -> Value * {
    return id == llvm::Intrinsic::ctpop
               ? builder.CreateUnaryIntrinsic(id, half)
               : builder.CreateBinaryIntrinsic(id, half, builder.getFalse());
  };
  auto [first, second] = split(builder, call.getArgOperand(0));
  if (id == llvm::Intrinsic::ctlz)
    std::swap(first, second);
  Value *more = count(second);
  if (id != llvm::Intrinsic::ctpop)
    more = builder.CreateSelect(builder.CreateIsNull(first), more, builder.getInt64(0));
  return builder.CreateZExt(builder.CreateAdd(count(first), more), call.getType());
}

Value *expand(Builder &builder, Instruction &instruction) {
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return expandBitCount(builder, *call);
  if (instruction.isIntDivRem())
    return expandDivision(builder, instruction);
  if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(instruction))
    return expandToReal(builder, instruction.getOperand(0), instruction.getType(),
                        llvm::isa<llvm::SIToFPInst>(instruction));
  if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction))
    return expandFromReal(builder, instruction.getOperand(0));
  if (auto *choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
    renumberCases(builder, *choice);
  if (llvm::isa<llvm::GetElementPtrInst, llvm::IntToPtrInst, llvm::ExtractElementInst>(instruction))
    for (llvm::Use &index : instruction.operands())
      if (isWide(index->getType()))
        index.set(builder.CreateTrunc(index.get(), builder.getInt64Ty()));
  return nullptr;
}

/// The upper half of the product of two 64-bit numbers.
Value *multiplyHigh(Builder &builder, Value *a, Value *b) {
  constexpr std::uint64_t lowBits = 0xffffffff;
  Value *aLow = builder.CreateAnd(a, lowBits);
  Value *bLow = builder.CreateAnd(b, lowBits);
  Value *aHigh = builder.CreateLShr(a, 32);
  Value *bHigh = builder.CreateLShr(b, 32);
  auto multiplyAdd = [&](Value *x, Value *y, Value *carry) {
    return builder.CreateAdd(builder.CreateMul(x, y), carry);
  };
  Value *first = multiplyAdd(aHigh, bLow, builder.CreateLShr(builder.CreateMul(aLow, bLow), 32));
  Value *second = multiplyAdd(aLow, bHigh, builder.CreateAnd(first, lowBits));
  Value *top = multiplyAdd(aHigh, bHigh, builder.CreateLShr(first, 32));
  return builder.CreateAdd(top, builder.CreateLShr(second, 32));
}

Halves selectHalves(Builder &builder, Value *condition, Halves yes, Halves no) {
  return {builder.CreateSelect(condition, yes.low, no.low),
          builder.CreateSelect(condition, yes.high, no.high)};
}

Halves shift(Builder &builder, Instruction::BinaryOps opcode, Halves a, Value *distance) {
  Value *isFar = builder.CreateIsNotNull(builder.CreateAnd(distance, 64));
  distance = builder.CreateAnd(distance, 63);
  // The bits that cross over move in two steps, since a shift by 64 is undefined.
  Value *rest = builder.CreateXor(distance, 63);
  if (opcode == Instruction::Shl) {
    Value *low = builder.CreateShl(a.low, distance);
    Value *crossing = builder.CreateLShr(builder.CreateLShr(a.low, 1), rest);
    Value *high = builder.CreateOr(builder.CreateShl(a.high, distance), crossing);
    return selectHalves(builder, isFar, {builder.getInt64(0), low}, {low, high});
  }
  Value *high = builder.CreateBinOp(opcode, a.high, distance);
  Value *crossing = builder.CreateShl(builder.CreateShl(a.high, 1), rest);
  Value *low = builder.CreateOr(builder.CreateLShr(a.low, distance), crossing);
  Value *fill = opcode == Instruction::AShr ? builder.CreateAShr(a.high, 63) : builder.getInt64(0);
  return selectHalves(builder, isFar, {high, fill}, {low, high});
}

Halves compute(Builder &builder, Instruction::BinaryOps opcode, Halves a, Halves b) {
  if (Instruction::isShift(opcode))
    return shift(builder, opcode, a, b.low);
  Value *low = builder.CreateBinOp(opcode, a.low, b.low);
  if (opcode == Instruction::Mul) {
    Value *high = multiplyHigh(builder, a.low, b.low);
    high = builder.CreateAdd(high, builder.CreateMul(a.low, b.high));
    return {low, builder.CreateAdd(high, builder.CreateMul(a.high, b.low))};
  }
  Value *high = builder.CreateBinOp(opcode, a.high, b.high);
  if (Instruction::isBitwiseLogicOp(opcode))
    return {low, high};
  Value *carry = opcode == Instruction::Add ? builder.CreateICmpULT(low, a.low)
                                            : builder.CreateICmpULT(a.low, b.low);
  return {low, builder.CreateBinOp(opcode, high, builder.CreateZExt(carry, high->getType()))};
}

Value *compare(Builder &builder, const llvm::ICmpInst &comparison, Halves a, Halves b) {
  Value *highsAreEqual = builder.CreateICmpEQ(a.high, b.high);
  Value *byLows = builder.CreateICmp(comparison.getUnsignedPredicate(), a.low, b.low);
  Value *byHighs = builder.CreateICmp(comparison.getPredicate(), a.high, b.high);
  return builder.CreateSelect(highsAreEqual, byLows, byHighs);
}

Value *lowerCast(Builder &builder, llvm::CastInst &cast) {
  Value *input = cast.getOperand(0);
  if (llvm::isa<llvm::BitCastInst>(cast)) {
    llvm::Type *pair = pairType(builder);
    if (cast.getSrcTy() == pair || cast.getDestTy() == pair)
      return nullptr;
    return builder.CreateBitCast(builder.CreateBitCast(input, pair), cast.getType());
  }
  if (isWide(input->getType()))
    return builder.CreateTrunc(split(builder, input).low, cast.getType());
  Value *low = builder.CreateCast(cast.getOpcode(), input, builder.getInt64Ty());
  return join(builder, {low, llvm::isa<llvm::SExtInst>(cast) ? builder.CreateAShr(low, 63)
                                                             : builder.getInt64(0)});
}

Value *lowerWide(Builder &builder, Instruction &instruction) {
  if (auto *cast = llvm::dyn_cast<llvm::CastInst>(&instruction))
    return lowerCast(builder, *cast);
  if (!llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::SelectInst>(instruction))
    return nullptr;
  unsigned last = instruction.getNumOperands() - 1;
  Halves a = split(builder, instruction.getOperand(last - 1));
  Halves b = split(builder, instruction.getOperand(last));
  if (auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction))
    return compare(builder, *comparison, a, b);
  if (auto *operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction))
    return join(builder, compute(builder, operation->getOpcode(), a, b));
  return join(builder, selectHalves(builder, instruction.getOperand(0), a, b));
}

/// Takes the halves straight from where they were joined.
Value *skipJoin(Builder &, Instruction &cast) {
  auto *joined = llvm::dyn_cast<llvm::BitCastInst>(cast.getOperand(0));
  return joined && joined->getSrcTy() == cast.getType() ? joined->getOperand(0) : nullptr;
}

} // namespace

void splitWideIntegers(llvm::Function &function) {
  if (!rewriteEach(function, involvesWide, expand))
    return;
  rewriteEach(function, involvesWide, lowerWide);
  rewriteEach(
      function,
      [](const Instruction &instruction) { return llvm::isa<llvm::BitCastInst>(instruction); },
      skipJoin);
  removeDeadInstructions(function);
}

} // namespace clc::transforms
