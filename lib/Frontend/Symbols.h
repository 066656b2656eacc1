// Which functions and variables a module exports and imports, and under what names.

#ifndef CLC_FRONTEND_SYMBOLS_H
#define CLC_FRONTEND_SYMBOLS_H

#include <string>
#include <vector>

namespace clang {
class DeclContext;
class FunctionDecl;
} // namespace clang

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace clc::frontend {

class SourceProgram;

bool isKernel(const clang::FunctionDecl &function);

/// Those with a body, in `scope` and its namespaces. It loads nothing from a precompiled prelude,
/// which has none.
std::vector<const clang::FunctionDecl *> definedFunctions(const clang::DeclContext &scope);

/// Before code generation: makes a function internal if no other file is to see it. Clang then
/// generates it only if it is used.
void limitLinkage(clang::FunctionDecl &function, bool wholeProgram);

/// After code generation: does the same for C++'s inline functions and for variables, hides names,
/// and returns the strings that tell the linker which variables are shared between files.
std::vector<std::string> prepareSymbols(llvm::Module &module, const SourceProgram &source,
                                        bool wholeProgram);

/// Whether another file must define this, and not the driver.
bool isImport(const llvm::GlobalValue &symbol, const SourceProgram &source);

} // namespace clc::frontend

#endif
