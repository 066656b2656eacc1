// Clang turns some of its own builtins into calls of the C library, which no driver has.

#ifndef CLC_FRONTEND_LIBRARYCALLS_H
#define CLC_FRONTEND_LIBRARYCALLS_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace clc::frontend {

class SourceProgram;

/// Whether Clang has declared it, and neither OpenCL nor the program provides it.
bool isOfCLibrary(const llvm::Function &function, const SourceProgram &source);

/// Calls OpenCL's function in the place of each one of <math.h> that it has too.
void callOpenClMath(llvm::Module &module, const SourceProgram &source);

} // namespace clc::frontend

#endif
