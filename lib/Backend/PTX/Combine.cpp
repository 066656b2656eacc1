// Joins operations for which PTX has one instruction.

#include "Backend/PTX/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

namespace clc::ptx {
namespace {

using namespace llvm::PatternMatch;

/// In another block, a product may be outside the sum's loop.
llvm::Instruction *productIn(llvm::Instruction &sum, unsigned side) {
  auto *product = llvm::dyn_cast<llvm::Instruction>(sum.getOperand(side));
  return product && product->getOpcode() == llvm::Instruction::FMul &&
                 product->hasAllowContract() && product->getParent() == sum.getParent()
             ? product
             : nullptr;
}

llvm::Value *fuse(Builder &builder, llvm::Instruction &sum) {
  llvm::Instruction *products[] = {productIn(sum, 0), productIn(sum, 1)};
  unsigned side =
      !products[0] || (products[1] && products[1]->hasOneUse() && !products[0]->hasOneUse());
  if (!products[side] || !sum.hasAllowContract())
    return nullptr;
  llvm::Value *factor = products[side]->getOperand(0), *term = sum.getOperand(1 - side);
  if (sum.getOpcode() == llvm::Instruction::FSub) {
    llvm::Value *&subtracted = side ? factor : term;
    subtracted = builder.CreateFNeg(subtracted);
  }
  return builder.CreateIntrinsic(llvm::Intrinsic::fma, sum.getType(),
                                 {factor, products[side]->getOperand(1), term});
}

llvm::Value *withoutChoice(Builder &builder, llvm::Instruction &choice) {
  llvm::Value *left = nullptr, *right = nullptr;
  if (match(&choice, m_LogicalAnd(m_Value(left), m_Value(right))))
    return builder.CreateAnd(left, right);
  if (match(&choice, m_LogicalOr(m_Value(left), m_Value(right))))
    return builder.CreateOr(left, right);
  if (!choice.getType()->isFloatTy() && !choice.getType()->isDoubleTy())
    return nullptr;
  // ptx-guard-float-corners has hidden the choices for which the sign of a zero matters.
  llvm::SelectPatternResult found = llvm::matchSelectPattern(&choice, left, right);
  bool isLower = found.Flavor == llvm::SPF_FMINNUM;
  if ((!isLower && found.Flavor != llvm::SPF_FMAXNUM) ||
      found.NaNBehavior != llvm::SPNB_RETURNS_OTHER)
    return nullptr;
  return isLower ? builder.CreateMinNum(left, right) : builder.CreateMaxNum(left, right);
}

} // namespace

void addConstantsLast(llvm::Function &function) {
  auto isSum = [](const llvm::Instruction &each) {
    return each.getOpcode() == llvm::Instruction::Add && each.getType()->isIntegerTy(32);
  };
  rewriteEach(function, isSum, [](Builder &builder, llvm::Instruction &sum) -> llvm::Value * {
    for (unsigned side : {0, 1}) {
      auto *inner = llvm::dyn_cast<llvm::Instruction>(sum.getOperand(side));
      llvm::Value *term = nullptr;
      llvm::ConstantInt *constant = nullptr;
      // In another block, the inner sum may be outside the loop.
      if (inner && inner->getParent() == sum.getParent() &&
          match(inner, m_OneUse(m_Add(m_Value(term), m_ConstantInt(constant)))))
        return builder.CreateAdd(builder.CreateAdd(term, sum.getOperand(1 - side)), constant);
    }
    return nullptr;
  });
}

void combine(llvm::Function &function) {
  auto mayCombine = [](const llvm::Instruction &each) {
    return llvm::isa<llvm::SelectInst>(each) || each.getOpcode() == llvm::Instruction::FAdd ||
           each.getOpcode() == llvm::Instruction::FSub;
  };
  rewriteEach(function, mayCombine, [](Builder &builder, llvm::Instruction &operation) {
    return llvm::isa<llvm::SelectInst>(operation) ? withoutChoice(builder, operation)
                                                  : fuse(builder, operation);
  });
  transforms::removeDeadInstructions(function);
}

} // namespace clc::ptx
