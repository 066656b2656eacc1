// NVIDIA's driver 580 finds some idioms in a module, and then computes them wrongly. They are
// written here in ways that it does not see through. Each test below says what the driver would do.

#include "Backend/Vulkan/Passes.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/DemandedBits.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

namespace clc::vulkan {
namespace {

using namespace llvm::PatternMatch;

llvm::Value *halfOf(Builder &builder, llvm::Value *number, bool isUpper) {
  return builder.CreateTrunc(isUpper ? builder.CreateLShr(number, 32) : number,
                             builder.getInt32Ty());
}

/// As a word, by an instruction that the driver's optimiser leaves alone.
llvm::Value *lowBitsOf(Builder &builder, llvm::Value *number, unsigned bits) {
  llvm::Type *word = builder.getInt32Ty();
  return callSpirv(builder, "BitFieldUExtract $ c0 c" + llvm::Twine(bits), word,
                   builder.CreateZExtOrTrunc(number, word));
}

/// The same word, of which the driver then knows nothing.
llvm::Value *hidden(Builder &builder, llvm::Value *word) {
  llvm::Value *upper = builder.CreateAnd(word, 0xffff0000);
  return builder.CreateOr(upper, lowBitsOf(builder, word, 16));
}

/// With such a test, `a > b ? a - b : 0` and its kin would saturate at 32 bits.
bool ordersUlongs(const llvm::Instruction &instruction) {
  const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  return comparison && comparison->isUnsigned() &&
         comparison->getOperand(0)->getType()->isIntegerTy(64);
}

/// It would lose the sign that a shift to the left gives a long.
bool ordersShiftedLongs(const llvm::Instruction &instruction) {
  const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  return comparison && comparison->isSigned() &&
         comparison->getOperand(0)->getType()->isIntegerTy(64) &&
         llvm::any_of(comparison->operands(),
                      [](llvm::Value *side) { return match(side, m_Shl(m_Value(), m_Value())); });
}

llvm::Value *compareHalves(Builder &builder, llvm::Instruction &instruction) {
  auto &comparison = llvm::cast<llvm::ICmpInst>(instruction);
  auto compare = [&](llvm::CmpInst::Predicate predicate, bool isUpper) {
    llvm::Value *left = halfOf(builder, comparison.getOperand(0), isUpper);
    return builder.CreateICmp(predicate, left, halfOf(builder, comparison.getOperand(1), isUpper));
  };
  llvm::Value *isOpen = compare(llvm::CmpInst::ICMP_EQ, /*isUpper=*/true);
  llvm::Value *byLower = compare(comparison.getUnsignedPredicate(), /*isUpper=*/false);
  return builder.CreateSelect(isOpen, byLower,
                              compare(comparison.getPredicate(), /*isUpper=*/true));
}

llvm::Value *hiddenTruth(Builder &builder, llvm::Value *truth) {
  return builder.CreateIsNotNull(lowBitsOf(builder, truth, 1));
}

/// Against a constant, it puts the halves together again. So it would saturate `a > 5 ? a - 5 : 0`
/// and `max(a, 5) - 5` at 32 bits all the same, and so it would the signed `a < -1 ? a + 1 : 0`.
bool maySaturateByConstant(llvm::Instruction &instruction) {
  if (!llvm::isa<llvm::SelectInst>(instruction) || !instruction.getType()->isIntegerTy(64))
    return false;
  const auto *test = llvm::dyn_cast<llvm::ICmpInst>(instruction.getOperand(0));
  auto hasConstant = [](const llvm::User &user) {
    return llvm::any_of(user.operands(),
                        [](auto &each) { return llvm::isa<llvm::Constant>(each); });
  };
  return test && test->getOperand(0)->getType()->isIntegerTy(64) && hasConstant(*test) &&
         hasConstant(instruction);
}

/// It would take the size of the lowest number to be positive.
bool mayBeAbsolute(llvm::Instruction &instruction) {
  llvm::Value *number = nullptr;
  return match(&instruction, m_Select(m_Value(), m_Neg(m_Value(number)), m_Deferred(number))) ||
         match(&instruction, m_Select(m_Value(), m_Value(number), m_Neg(m_Deferred(number))));
}

llvm::Value *hideCondition(Builder &builder, llvm::Instruction &choice) {
  choice.setOperand(0, hiddenTruth(builder, choice.getOperand(0)));
  return nullptr;
}

/// For a widened int, it would multiply by -2^31.
bool shiftsLongBy31(llvm::Instruction &instruction) {
  return instruction.getType()->isIntegerTy(64) &&
         match(&instruction, m_Shl(m_Value(), m_SpecificInt(31)));
}

llvm::Value *shiftHalves(Builder &builder, llvm::Instruction &shift) {
  llvm::Value *number = shift.getOperand(0);
  llvm::Value *halves = llvm::PoisonValue::get(llvm::FixedVectorType::get(builder.getInt32Ty(), 2));
  halves = builder.CreateInsertElement(
      halves, builder.CreateShl(halfOf(builder, number, /*isUpper=*/false), 31),
      builder.getInt32(0));
  halves = builder.CreateInsertElement(
      halves, builder.CreateTrunc(builder.CreateLShr(number, 1), builder.getInt32Ty()), 1);
  return builder.CreateBitCast(halves, shift.getType());
}

/// The arithmetic that follows would go back to 16 bits, where -(-32768) gives 32768.
bool widensSmallInteger(const llvm::Instruction &instruction) {
  return llvm::isa<llvm::ZExtInst>(instruction) && instruction.getType()->isIntegerTy(32) &&
         !instruction.getOperand(0)->getType()->isIntegerTy(1) &&
         !llvm::all_of(instruction.users(),
                       [](const llvm::User *user) { return llvm::isa<llvm::TruncInst>(user); });
}

llvm::Value *hideWidening(Builder &builder, llvm::Instruction &widening) {
  llvm::Value *small = widening.getOperand(0);
  return lowBitsOf(builder, small, small->getType()->getIntegerBitWidth());
}

bool shiftsByAByte(llvm::Value *value, llvm::Instruction::BinaryOps direction) {
  while (match(value, m_CombineOr(m_BitwiseLogic(m_Value(), m_Constant()), m_Trunc(m_Value()))))
    value = llvm::cast<llvm::User>(value)->getOperand(0);
  return match(value, m_BinOp(direction, m_Value(), m_SpecificInt(8)));
}

/// It would give 0 for a short whose two bytes were swapped.
bool maySwapBytes(llvm::Instruction &instruction) {
  auto isSwap = [&](unsigned upper) {
    return shiftsByAByte(instruction.getOperand(upper), llvm::Instruction::Shl) &&
           shiftsByAByte(instruction.getOperand(1 - upper), llvm::Instruction::LShr);
  };
  return instruction.getOpcode() == llvm::Instruction::Or &&
         instruction.getType()->isIntegerTy(32) && (isSwap(0) || isSwap(1));
}

llvm::Value *hideOperands(Builder &builder, llvm::Instruction &instruction) {
  for (llvm::Use &operand : instruction.operands())
    operand.set(hidden(builder, operand));
  return nullptr;
}

/// It would crash on bytes that it sees change places in a long, or get them wrong.
bool widensByteToLong(llvm::Instruction &instruction) {
  return instruction.getType()->isIntegerTy(64) &&
         match(&instruction, m_ZExt(m_And(m_Value(), m_SpecificInt(0xff))));
}

llvm::Value *hideByte(Builder &builder, llvm::Instruction &widening) {
  llvm::Value *word = llvm::cast<llvm::User>(widening.getOperand(0))->getOperand(0);
  return builder.CreateZExt(lowBitsOf(builder, word, 8), widening.getType());
}

/// It would lose a store through `condition ? &a : &b`, or crash on it.
bool choosesPrivatePlace(const llvm::Instruction &instruction) {
  if (!instruction.getType()->isPointerTy() ||
      instruction.getType()->getPointerAddressSpace() != PrivateArraySpace)
    return false;
  llvm::Value *index = instruction.getOperand(1);
  while (match(index, m_BinOp(m_Value(), m_Constant())) || llvm::isa<llvm::CastInst>(index))
    index = llvm::cast<llvm::User>(index)->getOperand(0);
  auto *phi = llvm::dyn_cast<llvm::PHINode>(index);
  auto isChoice = [](const llvm::Value *each) {
    return llvm::isa<llvm::Constant, llvm::SelectInst>(each);
  };
  return llvm::isa<llvm::SelectInst>(index) || index->getType()->isIntegerTy(1) ||
         (phi && llvm::all_of(phi->incoming_values(), isChoice));
}

llvm::Value *hideIndex(Builder &builder, llvm::Instruction &element) {
  element.setOperand(1, lowBitsOf(builder, element.getOperand(1), 31));
  return nullptr;
}

/// In `(x & 1) * y`, it would take the wrong bit of a long. It also finds a mask of 1 that is a
/// truth, or what two masks have in common.
bool keepsLowestBit(llvm::Instruction &instruction) {
  if (instruction.getOpcode() != llvm::Instruction::And || !instruction.getType()->isIntegerTy() ||
      instruction.getType()->isIntegerTy(1))
    return false;
  auto isOneBit = [&](const llvm::Value *value) {
    return llvm::computeKnownBits(value, instruction.getModule()->getDataLayout())
               .countMaxActiveBits() <= 1;
  };
  if (match(instruction.getOperand(1), m_One()))
    return !llvm::all_of(instruction.users(),
                         [](auto *user) { return llvm::isa<llvm::ICmpInst>(user); });
  return isOneBit(&instruction) && !llvm::all_of(instruction.operands(), isOneBit);
}

llvm::Value *hideLowestBit(Builder &builder, llvm::Instruction &mask) {
  llvm::Value *bit = lowBitsOf(builder, mask.getOperand(0), 1);
  if (!match(mask.getOperand(1), m_One()))
    bit = builder.CreateAnd(bit, lowBitsOf(builder, mask.getOperand(1), 1));
  return builder.CreateZExt(bit, mask.getType());
}

/// The same goes for any word from a long of which only that bit matters, as in `(char)x << 7`.
void hideLoneBitsOfLongs(llvm::Function &function) {
  llvm::AssumptionCache assumptions(function);
  llvm::DominatorTree dominators(function);
  llvm::DemandedBits demanded(function, assumptions, dominators);
  auto givesLoneBit = [&](llvm::Instruction &narrowing) {
    return llvm::isa<llvm::TruncInst>(narrowing) && narrowing.getType()->isIntegerTy(32) &&
           demanded.getDemandedBits(&narrowing).isOne();
  };
  rewriteEach(function, givesLoneBit, [](Builder &builder, llvm::Instruction &narrowing) {
    return lowBitsOf(builder, narrowing.getOperand(0), 1);
  });
}

/// The driver can't compile `(a > b) - (a < b)` in a kernel that also divides longs.
bool mayCompareThreeWays(llvm::Instruction &instruction) {
  auto givesMinusOne = [](llvm::User *user) {
    return llvm::isa<llvm::SExtInst>(user) ||
           match(user, m_Select(m_Value(), m_AllOnes(), m_Value())) ||
           match(user, m_Select(m_Value(), m_Value(), m_AllOnes()));
  };
  auto isAnother = [&](const llvm::User *user) {
    return user != &instruction && llvm::isa<llvm::ICmpInst>(user);
  };
  return llvm::isa<llvm::ICmpInst>(instruction) &&
         llvm::any_of(instruction.users(), givesMinusOne) &&
         !llvm::isa<llvm::Constant>(instruction.getOperand(0)) &&
         llvm::any_of(instruction.getOperand(0)->users(), isAnother);
}

llvm::Value *hideComparison(Builder &builder, llvm::Instruction &comparison) {
  return hiddenTruth(builder, builder.Insert(comparison.clone()));
}

/// For `table[x % 3]`, it would divide only the lower half of x.
bool dividesLongs(const llvm::Instruction &instruction) {
  return instruction.isIntDivRem() && instruction.getType()->isIntegerTy(64);
}

llvm::Value *hideLowerHalf(Builder &builder, llvm::Instruction &division) {
  llvm::Value *result = builder.Insert(division.clone());
  llvm::Value *lower = hidden(builder, halfOf(builder, result, /*isUpper=*/false));
  llvm::Value *upper = builder.CreateAnd(result, ~std::uint64_t{0xffffffff});
  return builder.CreateOr(upper, builder.CreateZExt(lower, division.getType()));
}

/// For `(uint)(ulong)x`, it would saturate the float at 32 bits.
bool convertsToUlong(const llvm::Instruction &instruction) {
  return llvm::isa<llvm::FPToUIInst>(instruction) && instruction.getType()->isIntegerTy(64) &&
         !instruction.getOperand(0)->getType()->isHalfTy();
}

/// A float from 2^63 on is even, so halving it loses nothing.
llvm::Value *convertAsSigned(Builder &builder, llvm::Instruction &conversion) {
  llvm::Value *number = conversion.getOperand(0);
  auto constant = [&](double value) { return llvm::ConstantFP::get(number->getType(), value); };
  llvm::Value *isLarge = builder.CreateFCmpOGE(number, constant(0x1p63));
  number = builder.CreateFMul(number, builder.CreateSelect(isLarge, constant(0.5), constant(1)));
  llvm::Value *whole = builder.CreateFPToSI(number, conversion.getType());
  return builder.CreateShl(whole, builder.CreateZExt(isLarge, conversion.getType()));
}

/// It would lose the negation in `-copysign(x, y)`.
bool takesSignToCopy(llvm::Instruction &instruction) {
  return instruction.getType()->isIntegerTy(32) &&
         match(&instruction, m_And(m_Value(), m_SignMask())) &&
         llvm::any_of(instruction.users(),
                      [](llvm::User *user) { return match(user, m_Or(m_Value(), m_Value())); });
}

llvm::Value *hideSign(Builder &builder, llvm::Instruction &mask) {
  return builder.CreateShl(
      callSpirv(builder, "BitFieldUExtract $ c31 c1", mask.getType(), mask.getOperand(0)), 31);
}

/// -0 itself, or what the driver may fold into a zero of either sign, such as `ceil(-0.5f)`.
bool mayBeSignedZero(const llvm::Value *value) {
  if (const auto *bits = llvm::dyn_cast<llvm::BitCastInst>(value))
    value = bits->getOperand(0);
  const auto *call = llvm::dyn_cast<llvm::CallInst>(value);
  if (!call)
    return match(value, m_CombineOr(m_NegZeroFP(), m_SpecificInt(0x80000000)));
  return Spelling(*call).name().contains("GLSL.") &&
         llvm::all_of(call->args(), [](auto &each) { return llvm::isa<llvm::Constant>(each); });
}

/// It would give 0 for the -0 of `c ? 1 : -0.0f`, also where the choice is of their bits.
bool choosesSignedZero(llvm::Instruction &instruction) {
  auto makesFloat = [](const llvm::User *user) {
    return llvm::isa<llvm::BitCastInst>(user) && user->getType()->isFloatTy();
  };
  return llvm::isa<llvm::SelectInst, llvm::PHINode>(instruction) &&
         (instruction.getType()->isFloatTy() ? !instruction.hasNoSignedZeros()
                                             : llvm::any_of(instruction.users(), makesFloat)) &&
         llvm::any_of(instruction.operand_values(), mayBeSignedZero);
}

llvm::Value *hideSignedZeros(Builder &builder, llvm::Instruction &choice) {
  for (llvm::Use &operand : choice.operands())
    if (llvm::Value *zero = operand; mayBeSignedZero(zero)) {
      auto *source = llvm::dyn_cast<llvm::Instruction>(zero);
      builder.SetInsertPoint(source ? source->getNextNode()
                                    : &choice.getFunction()->getEntryBlock().front());
      llvm::Value *unknown = unknownZero(builder);
      llvm::Value *bits =
          builder.CreateOr(unknown, builder.CreateBitCast(zero, unknown->getType()));
      choice.replaceUsesOfWith(zero, builder.CreateBitCast(bits, choice.getType()));
    }
  return nullptr;
}

} // namespace

void hideIdioms(llvm::Function &function) {
  rewriteEach(function, takesSignToCopy, hideSign);
  rewriteEach(function, widensSmallInteger, hideWidening);
  rewriteEach(function, maySwapBytes, hideOperands);
  rewriteEach(function, widensByteToLong, hideByte);
  rewriteEach(function, choosesPrivatePlace, hideIndex);
  rewriteEach(function, mayCompareThreeWays, hideComparison);
  rewriteEach(function, maySaturateByConstant, hideCondition);
  rewriteEach(function, mayBeAbsolute, hideCondition);
  rewriteEach(function, ordersUlongs, compareHalves);
  rewriteEach(function, ordersShiftedLongs, compareHalves);
  rewriteEach(function, shiftsLongBy31, shiftHalves);
  rewriteEach(function, keepsLowestBit, hideLowestBit);
  hideLoneBitsOfLongs(function);
  rewriteEach(function, dividesLongs, hideLowerHalf);
  rewriteEach(function, convertsToUlong, convertAsSigned);
  rewriteEach(function, choosesSignedZero, hideSignedZeros);
}

} // namespace clc::vulkan
