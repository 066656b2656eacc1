// The passes that trade exactness for speed, as far as OpenCL and the build options allow.

#include "Backend/PTX/Passes.h"

#include <llvm/IR/PatternMatch.h>

namespace clc::ptx {
namespace {

using namespace llvm::PatternMatch;

/// The library's arithmetic depends on each of its roundings.
bool isOfProgram(const llvm::Function &function) {
  return isKernel(function) || std::string_view(function.getName()).starts_with(programPrefix);
}

bool isDivisionOrRoot(const llvm::Instruction &instruction) {
  return instruction.getType()->isFloatTy() &&
         (instruction.getOpcode() == llvm::Instruction::FDiv ||
          match(&instruction, m_Intrinsic<llvm::Intrinsic::sqrt>()));
}

} // namespace

void applyMathOptions(llvm::Module &module) {
  MathOptions options(module);
  llvm::FastMathFlags flags;
  flags.setNoSignedZeros(options.ignoresSignedZeros);
  flags.setAllowReciprocal(options.isRelaxed && !options.roundsDivisionCorrectly);
  flags.setAllowReassoc(options.isRelaxed);
  flags.setApproxFunc(options.isRelaxed);
  for (llvm::Function &function : module) {
    if (options.flushesDenormals && !function.isDeclaration())
      function.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    flags.setAllowContract(function.hasFnAttribute(contractionAttribute));
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      if (isOfProgram(function) && llvm::isa<llvm::BinaryOperator>(instruction) &&
          llvm::isa<llvm::FPMathOperator>(instruction))
        instruction.setFastMathFlags(flags);
      // Marked now, as the optimiser may narrow a division of doubles, which must stay exact.
      if (isDivisionOrRoot(instruction))
        instruction.setHasApproxFunc(!options.roundsDivisionCorrectly);
    }
  }
}

void approximate(llvm::Module &module) {
  llvm::StringRef type = MathOptions(module).flushesDenormals ? ".ftz.f32" : ".f32";
  auto mayApproximate = [](const llvm::Instruction &each) {
    return isDivisionOrRoot(each) && each.hasApproxFunc();
  };
  auto rewrite = [&](llvm::IRBuilder<> &builder, llvm::Instruction &exact) -> llvm::Value * {
    llvm::Value *first = exact.getOperand(0);
    if (exact.getOpcode() != llvm::Instruction::FDiv)
      return callAssembly(builder, "sqrt.approx" + type + " $0, $1;", exact.getType(), first);
    llvm::Value *divisor = exact.getOperand(1);
    if (match(first, m_FPOne()))
      return callAssembly(builder, "rcp.approx" + type + " $0, $1;", exact.getType(), divisor);
    return callAssembly(
        builder, (exact.hasAllowReassoc() ? "div.approx" : "div.full") + type + " $0, $1, $2;",
        exact.getType(), {first, divisor});
  };
  for (llvm::Function &function : module)
    rewriteEach(function, mayApproximate, rewrite);
}

} // namespace clc::ptx
