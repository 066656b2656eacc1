// Operations that must round once, and that a driver on the CPU would round twice.

#include "Backend/Vulkan/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

namespace clc::vulkan {
namespace {

using namespace llvm::PatternMatch;

/// SwiftShader, which stands for the devices without longs, would round twice from 2^31 on.
bool convertsLargeUint(const llvm::Instruction &instruction) {
  const llvm::Module &module = *instruction.getModule();
  return llvm::isa<llvm::UIToFPInst>(instruction) && instruction.getType()->isFloatTy() &&
         instruction.getOperand(0)->getType()->isIntegerTy(32) && hasOption(module, "no-int64") &&
         !llvm::isKnownNonNegative(instruction.getOperand(0), module.getDataLayout());
}

/// Only the sum rounds.
llvm::Value *convertHalves(Builder &builder, llvm::Instruction &conversion) {
  llvm::Value *word = conversion.getOperand(0);
  llvm::Type *type = conversion.getType();
  llvm::Value *upper = builder.CreateSIToFP(builder.CreateLShr(word, 16), type);
  upper = builder.CreateFMul(upper, llvm::ConstantFP::get(type, 0x1p16));
  return builder.CreateFAdd(upper, builder.CreateSIToFP(builder.CreateAnd(word, 0xffff), type));
}

/// lavapipe would round the product of two constants before it adds.
bool fusesConstants(const llvm::Instruction &instruction) {
  return Spelling(instruction).name() == "GLSL.Fma" &&
         match(instruction.getOperand(0), m_FiniteNonZero()) &&
         match(instruction.getOperand(1), m_FiniteNonZero());
}

llvm::Value *hideFactor(Builder &builder, llvm::Instruction &fused) {
  llvm::Value *zero = builder.CreateUIToFP(unknownZero(builder), fused.getType());
  fused.setOperand(0, builder.CreateFAdd(fused.getOperand(0), zero));
  return nullptr;
}

} // namespace

void roundOnce(llvm::Function &function) {
  rewriteEach(function, convertsLargeUint, convertHalves);
  rewriteEach(function, fusesConstants, hideFactor);
}

} // namespace clc::vulkan
