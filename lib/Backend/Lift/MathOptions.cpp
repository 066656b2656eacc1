// Marks what the build options allow of each operation on floats.

#include "Backend/Lift/Compat.h"
#include "Backend/Lift/Passes.h"

#include <llvm/IR/PatternMatch.h>

namespace clc::lift {
namespace {

using namespace llvm::PatternMatch;

/// The library's arithmetic depends on each of its roundings.
bool isOfProgram(const llvm::Function &function) {
  return isKernel(function) || std::string_view(function.getName()).starts_with(programPrefix);
}

} // namespace

bool isDivisionOrRoot(const llvm::Instruction &instruction) {
  return instruction.getType()->isFloatTy() &&
         (instruction.getOpcode() == llvm::Instruction::FDiv ||
          match(&instruction, m_Intrinsic<llvm::Intrinsic::sqrt>()));
}

void applyMathOptions(llvm::Module &module) {
  MathOptions options(module);
  bool deviceMayFlush = hasOption(module, "may-flush");
  llvm::FastMathFlags flags;
  flags.setNoSignedZeros(options.ignoresSignedZeros);
  flags.setAllowReciprocal(options.isRelaxed && !options.roundsDivisionCorrectly);
  flags.setAllowReassoc(options.isRelaxed);
  flags.setApproxFunc(options.isRelaxed);
  for (llvm::Function &function : module) {
    if (options.flushesDenormals && !function.isDeclaration())
      function.addFnAttr(flushAttribute, "preserve-sign,preserve-sign");
    if (deviceMayFlush && !function.isDeclaration())
      compat::leaveFlushingOpen(function);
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

} // namespace clc::lift
