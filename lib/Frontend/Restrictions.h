// What OpenCL forbids but Clang lets through, and the translator or a driver would crash on.

#ifndef CLC_FRONTEND_RESTRICTIONS_H
#define CLC_FRONTEND_RESTRICTIONS_H

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

class SourceProgram;

/// Reports recursion, inline assembly and calls through pointers. Run it before the optimiser,
/// which would hide some of them.
void checkRestrictions(const llvm::Module &module, const SourceProgram &source);

/// Reports each use of a function or variable that the program does not define.
void checkNoImports(const llvm::Module &module, const SourceProgram &source);

} // namespace clc::frontend

#endif
