// Brings in the functions of Library/Library.cl that the module calls.

#include "Backend/PTX/Passes.h"

CLC_EMBED_LIBRARY(clcPtxLibrary)

namespace clc::ptx {

void linkLibrary(llvm::Module &module, const PassOptions &options) {
  linkBuiltins(module, clcPtxLibrary(), options);
}

} // namespace clc::ptx
