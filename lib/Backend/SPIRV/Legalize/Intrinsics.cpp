// Most of these come from Clang's __builtin functions, and the rest from the optimiser.

#include "Backend/SPIRV/Legalize/Passes.h"
#include "Transforms/Compat.h"

#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

namespace intrinsic = llvm::Intrinsic;
using Builder = llvm::IRBuilder<>;
using llvm::Value;

Value *constantLike(Value *value, std::uint64_t number) {
  return llvm::ConstantInt::get(value->getType(), number);
}

/// The wrapped result, and whether it overflowed.
std::pair<Value *, Value *> withOverflow(Builder &builder, const llvm::BinaryOpIntrinsic &call) {
  Value *a = call.getLHS();
  Value *b = call.getRHS();
  Value *result = builder.CreateBinOp(call.getBinaryOp(), a, b);
  bool isAdd = call.getBinaryOp() == llvm::Instruction::Add;
  if (call.getBinaryOp() == llvm::Instruction::Mul) {
    // Dividing back needs no wider type. It would itself overflow for the lowest number and -1.
    Value *isZero = builder.CreateICmpEQ(a, constantLike(a, 0));
    Value *isMinusOne = call.isSigned()
                            ? builder.CreateICmpEQ(a, llvm::Constant::getAllOnesValue(a->getType()))
                            : llvm::ConstantInt::getFalse(isZero->getType());
    Value *isSpecial = builder.CreateOr(isZero, isMinusOne);
    Value *divisor = builder.CreateSelect(isSpecial, constantLike(a, 1), a);
    Value *quotient =
        call.isSigned() ? builder.CreateSDiv(result, divisor) : builder.CreateUDiv(result, divisor);
    Value *differs = builder.CreateICmpNE(quotient, b);
    Value *staysNegative = builder.CreateIsNeg(builder.CreateAnd(result, b));
    return {result,
            builder.CreateSelect(isSpecial, builder.CreateAnd(isMinusOne, staysNegative), differs)};
  }
  if (!call.isSigned())
    return {result, isAdd ? builder.CreateICmpULT(result, a) : builder.CreateICmpULT(a, b)};
  Value *signChanged = builder.CreateXor(a, result);
  Value *couldOverflow = builder.CreateXor(b, isAdd ? result : a);
  return {result, builder.CreateIsNeg(builder.CreateAnd(signChanged, couldOverflow))};
}

Value *lowerChecked(Builder &builder, const llvm::BinaryOpIntrinsic &call) {
  auto [result, overflowed] = withOverflow(builder, call);
  if (llvm::isa<llvm::WithOverflowInst>(call)) {
    Value *pair = builder.CreateInsertValue(llvm::UndefValue::get(call.getType()), result, 0);
    return builder.CreateInsertValue(pair, overflowed, 1);
  }
  llvm::Type *type = call.getType();
  unsigned bits = type->getScalarSizeInBits();
  Value *limit = call.getBinaryOp() == llvm::Instruction::Add
                     ? llvm::Constant::getAllOnesValue(type)
                     : llvm::Constant::getNullValue(type);
  if (call.isSigned())
    limit =
        builder.CreateSelect(builder.CreateIsNeg(result),
                             llvm::ConstantInt::get(type, llvm::APInt::getSignedMaxValue(bits)),
                             llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(bits)));
  return builder.CreateSelect(overflowed, limit, result);
}

Value *choose(Builder &builder, llvm::CmpInst::Predicate predicate, Value *a, Value *b) {
  return builder.CreateSelect(builder.CreateICmp(predicate, a, b), a, b);
}

Value *combineLanes(Builder &builder, intrinsic::ID reduction, Value *a, Value *b) {
  switch (reduction) {
  case intrinsic::vector_reduce_add:
    return builder.CreateAdd(a, b);
  case intrinsic::vector_reduce_mul:
    return builder.CreateMul(a, b);
  case intrinsic::vector_reduce_and:
    return builder.CreateAnd(a, b);
  case intrinsic::vector_reduce_or:
    return builder.CreateOr(a, b);
  case intrinsic::vector_reduce_xor:
    return builder.CreateXor(a, b);
  case intrinsic::vector_reduce_smax:
    return choose(builder, llvm::CmpInst::ICMP_SGT, a, b);
  case intrinsic::vector_reduce_smin:
    return choose(builder, llvm::CmpInst::ICMP_SLT, a, b);
  case intrinsic::vector_reduce_umax:
    return choose(builder, llvm::CmpInst::ICMP_UGT, a, b);
  case intrinsic::vector_reduce_umin:
    return choose(builder, llvm::CmpInst::ICMP_ULT, a, b);
  case intrinsic::vector_reduce_fmax:
    return builder.CreateMaxNum(a, b);
  default:
    return builder.CreateMinNum(a, b);
  }
}

Value *lowerReduction(Builder &builder, intrinsic::ID reduction, Value *vector) {
  unsigned lanes = llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
  Value *total = builder.CreateExtractElement(vector, builder.getInt32(0));
  for (unsigned i = 1; i < lanes; ++i)
    total = combineLanes(builder, reduction, total,
                         builder.CreateExtractElement(vector, builder.getInt32(i)));
  return total;
}

/// Reverses the order of the groups of `unit` bits, by swapping halves of ever smaller groups.
Value *reverse(Builder &builder, Value *value, unsigned unit) {
  unsigned bits = value->getType()->getScalarSizeInBits();
  for (unsigned half = bits / 2; half >= unit; half /= 2) {
    Value *mask = llvm::ConstantInt::get(
        value->getType(), llvm::APInt::getSplat(bits, llvm::APInt::getLowBitsSet(2 * half, half)));
    Value *up = builder.CreateShl(builder.CreateAnd(value, mask), half);
    Value *down = builder.CreateAnd(builder.CreateLShr(value, half), mask);
    value = builder.CreateOr(up, down);
  }
  return value;
}

Value *lowerFunnelShift(Builder &builder, const llvm::IntrinsicInst &call) {
  Value *high = call.getArgOperand(0);
  Value *low = call.getArgOperand(1);
  unsigned bits = call.getType()->getScalarSizeInBits();
  Value *distance = builder.CreateURem(call.getArgOperand(2), constantLike(high, bits));
  // The other side moves in two steps, since a shift by the whole width is undefined.
  Value *rest = builder.CreateSub(constantLike(high, bits - 1), distance);
  bool isLeft = call.getIntrinsicID() == intrinsic::fshl;
  high = isLeft ? builder.CreateShl(high, distance)
                : builder.CreateShl(builder.CreateShl(high, 1), rest);
  low = isLeft ? builder.CreateLShr(builder.CreateLShr(low, 1), rest)
               : builder.CreateLShr(low, distance);
  return builder.CreateOr(high, low);
}

/// Through a variable, which the translator would declare in the middle of the function.
Value *lowerMove(Builder &builder, llvm::MemMoveInst &move, std::uint64_t length) {
  Builder entry(&move.getFunction()->getEntryBlock().front());
  llvm::AllocaInst *bytes = entry.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), length));
  builder.CreateMemCpy(bytes, bytes->getAlign(), move.getRawSource(), move.getSourceAlign(),
                       move.getLength(), move.isVolatile());
  builder.CreateMemCpy(move.getRawDest(), move.getDestAlign(), bytes, bytes->getAlign(),
                       move.getLength(), move.isVolatile());
  return &move;
}

/// SPIR-V can't copy nothing, and the inliner counts bytes in 64 bits on every target.
Value *lowerCopy(Builder &builder, llvm::MemIntrinsic &call) {
  auto *length = llvm::dyn_cast<llvm::ConstantInt>(call.getLength());
  if (length && length->isZero())
    return &call;
  if (auto *move = llvm::dyn_cast<llvm::MemMoveInst>(&call); move && length)
    return lowerMove(builder, *move, length->getZExtValue());
  llvm::Type *size = builder.getIntPtrTy(call.getModule()->getDataLayout());
  if (call.getIntrinsicID() == intrinsic::memset_inline)
    return builder.CreateMemSet(call.getRawDest(), call.getArgOperand(1), call.getLength(),
                                call.getDestAlign(), call.isVolatile());
  auto *copy = llvm::dyn_cast<llvm::MemCpyInst>(&call);
  if (!copy || (call.getLength()->getType() == size && call.getIntrinsicID() == intrinsic::memcpy))
    return nullptr;
  return builder.CreateMemCpy(
      copy->getRawDest(), copy->getDestAlign(), copy->getRawSource(), copy->getSourceAlign(),
      builder.CreateZExtOrTrunc(copy->getLength(), size), copy->isVolatile());
}

Value *lower(Builder &builder, llvm::Instruction &instruction) {
  if (llvm::isa<llvm::FreezeInst>(instruction)) {
    Value *value = instruction.getOperand(0);
    return llvm::isa<llvm::UndefValue>(value) ? llvm::Constant::getNullValue(value->getType())
                                              : value;
  }
  auto &call = llvm::cast<llvm::IntrinsicInst>(instruction);
  if (auto *copy = llvm::dyn_cast<llvm::MemIntrinsic>(&call))
    return lowerCopy(builder, *copy);
  if (const auto *checked = llvm::dyn_cast<llvm::BinaryOpIntrinsic>(&call))
    return lowerChecked(builder, *checked);
  if (const auto *extreme = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call))
    return choose(builder, extreme->getPredicate(), extreme->getLHS(), extreme->getRHS());

  switch (intrinsic::ID id = call.getIntrinsicID()) {
  case compat::roundingModeQuery:
    return builder.getInt32(1); // To the nearest even.
  case intrinsic::assume:
  case intrinsic::debugtrap:
  case intrinsic::donothing:
  case intrinsic::experimental_noalias_scope_decl:
  case intrinsic::invariant_end:
  case intrinsic::lifetime_end:
  case intrinsic::lifetime_start:
  case intrinsic::prefetch:
  case intrinsic::sideeffect:
  case intrinsic::trap:
  case intrinsic::var_annotation:
    return &call;
  case intrinsic::dbg_declare:
    // SPIR-V declares only variables and parameters, not the casts of them that inlining leaves.
    return llvm::isa_and_nonnull<llvm::AllocaInst, llvm::Argument>(
               llvm::cast<llvm::DbgDeclareInst>(call).getAddress())
               ? nullptr
               : &call;
  case intrinsic::dbg_value:
    // The optimiser describes values that it removed with operations that the translator lacks.
    return llvm::cast<llvm::DbgValueInst>(call).getExpression()->getNumElements() > 0 ? &call
                                                                                      : nullptr;
  case intrinsic::invariant_start:
  case intrinsic::is_constant:
    return llvm::Constant::getNullValue(call.getType());
  case intrinsic::annotation:
  case intrinsic::expect:
  case intrinsic::expect_with_probability:
  case intrinsic::ptr_annotation:
    return call.getArgOperand(0);
  case intrinsic::objectsize:
    return llvm::lowerObjectSizeCall(&call, call.getModule()->getDataLayout(), nullptr,
                                     /*MustSucceed=*/true);
  case intrinsic::abs:
    return choose(builder, llvm::CmpInst::ICMP_SGT, call.getArgOperand(0),
                  builder.CreateNeg(call.getArgOperand(0)));
  case intrinsic::canonicalize:
    return builder.CreateFMul(call.getArgOperand(0), llvm::ConstantFP::get(call.getType(), 1.0));
  case intrinsic::llrint:
  case intrinsic::lrint:
    return builder.CreateFPToSI(
        builder.CreateUnaryIntrinsic(intrinsic::rint, call.getArgOperand(0)), call.getType());
  case intrinsic::llround:
  case intrinsic::lround:
    return builder.CreateFPToSI(
        builder.CreateUnaryIntrinsic(intrinsic::round, call.getArgOperand(0)), call.getType());
  case intrinsic::bitreverse:
  case intrinsic::bswap:
    return reverse(builder, call.getArgOperand(0), id == intrinsic::bswap ? 8 : 1);
  case intrinsic::fshl:
  case intrinsic::fshr:
    return lowerFunnelShift(builder, call);
  case intrinsic::vector_reduce_add:
  case intrinsic::vector_reduce_and:
  case intrinsic::vector_reduce_fmax:
  case intrinsic::vector_reduce_fmin:
  case intrinsic::vector_reduce_mul:
  case intrinsic::vector_reduce_or:
  case intrinsic::vector_reduce_smax:
  case intrinsic::vector_reduce_smin:
  case intrinsic::vector_reduce_umax:
  case intrinsic::vector_reduce_umin:
  case intrinsic::vector_reduce_xor:
    return lowerReduction(builder, id, call.getArgOperand(0));
  default:
    return nullptr;
  }
}

/// So that no struct is left of the pairs that checked arithmetic returns.
Value *forwardMember(Builder &, llvm::Instruction &instruction) {
  auto &extract = llvm::cast<llvm::ExtractValueInst>(instruction);
  return llvm::FindInsertedValue(extract.getAggregateOperand(), extract.getIndices());
}

} // namespace

void lowerIntrinsics(llvm::Function &function) {
  bool hasPairs = false;
  rewriteEach(
      function,
      [&](const llvm::Instruction &instruction) {
        hasPairs |= llvm::isa<llvm::WithOverflowInst>(instruction);
        return llvm::isa<llvm::IntrinsicInst, llvm::FreezeInst>(instruction);
      },
      lower);
  if (hasPairs)
    rewriteEach(
        function,
        [](const llvm::Instruction &instruction) {
          return llvm::isa<llvm::ExtractValueInst>(instruction);
        },
        forwardMember);
}

} // namespace clc::transforms
