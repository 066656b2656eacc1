// NVIDIA's driver 580 finds some idioms in a module, and then computes them wrongly. They are
// written here in ways that it does not see through.

#include "Backend/Vulkan/Passes.h"

#include <llvm/IR/PatternMatch.h>

namespace clc::vulkan {
namespace {

using namespace llvm::PatternMatch;

llvm::Value *halfOf(Builder &builder, llvm::Value *number, bool isUpper) {
  return builder.CreateTrunc(isUpper ? builder.CreateLShr(number, 32) : number,
                             builder.getInt32Ty());
}

/// With such a test, `a > b ? a - b : 0` and its kin would saturate at 32 bits.
bool ordersUlongs(const llvm::Instruction &instruction) {
  const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  return comparison && comparison->isUnsigned() &&
         comparison->getOperand(0)->getType()->isIntegerTy(64);
}

llvm::Value *compareHalves(Builder &builder, llvm::Instruction &comparison) {
  llvm::CmpInst::Predicate order = llvm::cast<llvm::ICmpInst>(comparison).getPredicate();
  auto compare = [&](llvm::CmpInst::Predicate predicate, bool isUpper) {
    llvm::Value *left = halfOf(builder, comparison.getOperand(0), isUpper);
    return builder.CreateICmp(predicate, left, halfOf(builder, comparison.getOperand(1), isUpper));
  };
  llvm::Value *isOpen = compare(llvm::CmpInst::ICMP_EQ, /*isUpper=*/true);
  llvm::Value *byLower = compare(order, /*isUpper=*/false);
  return builder.CreateSelect(isOpen, byLower, compare(order, /*isUpper=*/true));
}

/// That of a widened int would become a product with -2^31.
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

/// In `(x & 1) * y`, it would take the wrong bit of a long.
bool keepsLowestBit(llvm::Instruction &instruction) {
  return !instruction.getType()->isIntegerTy(1) && match(&instruction, m_And(m_Value(), m_One())) &&
         !llvm::all_of(instruction.users(),
                       [](auto *user) { return llvm::isa<llvm::ICmpInst>(user); });
}

llvm::Value *hideLowestBit(Builder &builder, llvm::Instruction &mask) {
  return builder.CreateZExt(lowBitsOf(builder, mask.getOperand(0), 1), mask.getType());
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
  return builder.CreateIsNotNull(lowBitsOf(builder, builder.Insert(comparison.clone()), 1));
}

} // namespace

void hideIdioms(llvm::Function &function) {
  rewriteEach(function, widensSmallInteger, hideWidening);
  rewriteEach(function, mayCompareThreeWays, hideComparison);
  rewriteEach(function, ordersUlongs, compareHalves);
  rewriteEach(function, shiftsLongBy31, shiftHalves);
  rewriteEach(function, keepsLowestBit, hideLowestBit);
}

} // namespace clc::vulkan
