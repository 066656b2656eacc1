// Trades exactness for speed, as far as OpenCL and the build options allow.

#include "Backend/PTX/Passes.h"

#include <llvm/IR/PatternMatch.h>

namespace clc::ptx {
namespace {

using namespace llvm::PatternMatch;

} // namespace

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
