// Keeps selects and comparisons right for -0 and for NaN.

#include "Backend/Lift/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

namespace clc::lift {
namespace {

using namespace llvm::PatternMatch;

/// LLVM 15 takes such a select for a minimum or a maximum, which may give the other zero.
bool mayLoseSign(llvm::Instruction &choice) {
  if (!llvm::isa<llvm::SelectInst>(choice) || !choice.getType()->isFPOrFPVectorTy() ||
      choice.hasNoSignedZeros())
    return false;
  auto hasOperand = [&](auto pattern) {
    return match(choice.getOperand(1), pattern) || match(choice.getOperand(2), pattern);
  };
  if (hasOperand(m_NegZeroFP()))
    return true;
  llvm::Value *left = nullptr, *right = nullptr;
  llvm::SelectPatternFlavor flavor = llvm::matchSelectPattern(&choice, left, right).Flavor;
  // Of two zeros, a GPU's maximum takes the positive one, as `x > 0 ? x : 0` does.
  return !hasOperand(m_NonZeroFP()) &&
         (flavor == llvm::SPF_FMINNUM ||
          (flavor == llvm::SPF_FMAXNUM && !hasOperand(m_PosZeroFP())));
}

llvm::Value *selectAsInteger(llvm::IRBuilder<> &builder, llvm::Instruction &choice) {
  llvm::Type *type = choice.getType();
  llvm::Type *bits = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
  llvm::Value *first = builder.CreateBitCast(choice.getOperand(1), bits);
  llvm::Value *second = builder.CreateBitCast(choice.getOperand(2), bits);
  return builder.CreateBitCast(builder.CreateSelect(choice.getOperand(0), first, second), type);
}

/// NVIDIA's assembler takes `fabs(x) > -1` to hold for a NaN too.
bool comparesSizeWithNegative(llvm::Instruction &comparison) {
  const llvm::APFloat *bound = nullptr;
  return llvm::isa<llvm::FCmpInst>(comparison) &&
         match(comparison.getOperand(0), m_FAbs(m_Value())) &&
         match(comparison.getOperand(1), m_APFloat(bound)) && bound->isNegative() &&
         !bound->isZero() && !bound->isNaN();
}

llvm::Value *testForNan(llvm::IRBuilder<> &builder, llvm::Instruction &comparison) {
  using Test = llvm::FCmpInst;
  Test::Predicate outcomes = llvm::cast<Test>(comparison).getPredicate();
  Test::Predicate ofNumber = outcomes & Test::FCMP_OGT ? Test::FCMP_ORD : Test::FCMP_FALSE;
  auto test = static_cast<Test::Predicate>(ofNumber | (outcomes & Test::FCMP_UNO));
  return builder.CreateFCmp(test, comparison.getOperand(0), comparison.getOperand(1));
}

} // namespace

void guardFloatCorners(llvm::Function &function) {
  rewriteEach(function, mayLoseSign, selectAsInteger);
  rewriteEach(function, comparesSizeWithNegative, testForNan);
}

void hideNegativeZeros(llvm::Function &function) {
  for (llvm::Instruction &choice : llvm::instructions(function))
    if (llvm::isa<llvm::SelectInst>(choice) && choice.getType()->isFPOrFPVectorTy() &&
        !choice.hasNoSignedZeros())
      for (llvm::Use &operand : choice.operands())
        if (match(operand.get(), m_NegZeroFP()))
          operand.set(Builder(&choice).CreateArithmeticFence(operand, operand->getType()));
}

void revealNegativeZeros(llvm::Function &function) {
  auto isFence = [](llvm::Instruction &each) {
    return match(&each, m_Intrinsic<llvm::Intrinsic::arithmetic_fence>());
  };
  rewriteEach(function, isFence,
              [](Builder &, llvm::Instruction &fence) { return fence.getOperand(0); });
}

} // namespace clc::lift
