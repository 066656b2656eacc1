// To LLVM, in this compiler and in drivers, one zero lane in a divisor makes the whole quotient
// undefined. In OpenCL it spoils only its own lane.

#include "Transforms/Passes.h"

namespace clc::transforms {

void guardVectorDivisors(llvm::Function &function) {
  auto dividesVectors = [](const llvm::Instruction &instruction) {
    return instruction.isIntDivRem() && instruction.getType()->isVectorTy();
  };
  rewriteEach(
      function, dividesVectors, [](llvm::IRBuilder<> &builder, llvm::Instruction &division) {
        llvm::Value *divisor = division.getOperand(1);
        llvm::Value *one = llvm::ConstantInt::get(divisor->getType(), 1);
        division.setOperand(1, builder.CreateSelect(builder.CreateIsNull(divisor), one, divisor));
        return nullptr;
      });
}

} // namespace clc::transforms
