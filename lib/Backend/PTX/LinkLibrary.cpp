// Brings in the functions of Library/Library.cl that the module calls.

#include "Backend/Lift/Compat.h"
#include "Backend/PTX/Passes.h"

CLC_EMBED_LIBRARY(clcPtxLibrary)

namespace clc::ptx {

void linkLibrary(llvm::Module &module, const PassOptions &options) {
  linkBuiltins(module, clcPtxLibrary(), options);
  if (compat::passesVectorsInCalls)
    return;
  for (llvm::Function &function : module)
    if (!isKernel(function) && !function.isDeclaration() &&
        llvm::any_of(function.getFunctionType()->subtypes(),
                     std::mem_fn(&llvm::Type::isVectorTy))) {
      function.removeFnAttr(llvm::Attribute::NoInline);
      function.addFnAttr(llvm::Attribute::AlwaysInline);
    }
}

} // namespace clc::ptx
