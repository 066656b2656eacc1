// Inline assembly for a GPU, in a compile whose target is SPIR.

#ifndef CLC_FRONTEND_ASSEMBLY_H
#define CLC_FRONTEND_ASSEMBLY_H

#include <llvm/ADT/ArrayRef.h>

namespace clang {
class ASTContext;
class AsmStmt;
class Decl;
class Sema;
class Stmt;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

/// Lets the parser accept any constraint and register.
void admitGpuRegisters(clang::Sema &sema);

using AssemblyRewrite = clang::Stmt *(clang::AsmStmt &, const clang::ASTContext &);
void replaceEachAssembly(llvm::ArrayRef<clang::Decl *> declarations, AssemblyRewrite *rewrite);

/// Clang ties the input of an operand such as "+l" to its output only if it knows the letter, so
/// that becomes "+r". The back end tells the register from the type.
clang::Stmt *tieUpdatedOperands(clang::AsmStmt &assembly, const clang::ASTContext &);

/// Turns each statement into a call of an import, as SPIRV/InlineAssembly.h describes.
void importAssembly(llvm::Module &module);

} // namespace clc::frontend

#endif
