// The function behind each warning, and what they share.

#ifndef CLC_FRONTEND_WARNINGS_CHECKS_H
#define CLC_FRONTEND_WARNINGS_CHECKS_H

#include "Frontend/SourceProgram.h"
#include "Frontend/Warnings/Pragmas.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Module;
} // namespace llvm

namespace clc::frontend {

/// One kind of warning, at the level that the options and the pragmas give it.
class Warning {
public:
  Warning(const WarningKind &kind, std::span<const std::string> flags,
          const WarningPragmas &pragmas, clang::ASTContext &ast)
      : name(kind.name), level(levelOf(kind, flags)), pragmas(pragmas), ast(ast) {}

  bool isOn() const;
  /// Returns false where it says nothing, as in a system header. No note may follow then.
  bool report(clang::SourceLocation place, const llvm::Twine &message) const;
  void note(clang::SourceLocation place, const llvm::Twine &message) const;

private:
  std::string_view name;
  WarningLevel level;
  const WarningPragmas &pragmas;
  clang::ASTContext &ast;
};

/// Visits a statement and all within it, in the order of the source.
void forEachStatement(const clang::Stmt *root, llvm::function_ref<void(const clang::Stmt &)> visit);

/// Null if the program does not define the function that is called.
const clang::FunctionDecl *definitionOf(const clang::CallExpr &call);

/// Empty unless a function of OpenCL C is called.
std::string_view builtinNameOf(const clang::CallExpr &call);

/// The definitions of these functions, and of all that they call.
std::vector<const clang::FunctionDecl *> reachedFrom(llvm::ArrayRef<const clang::Decl *> roots);

void checkBarriers(clang::ASTContext &ast, const Warning &warning);
void checkLoopBounds(clang::ASTContext &ast, const Warning &warning);
void checkDoubleLiterals(const llvm::Module &module, const SourceProgram &source,
                         const Warning &warning);
void checkPrivateMemory(const llvm::Module &module, const SourceProgram &source,
                        std::uint64_t limit, const Warning &warning);

} // namespace clc::frontend

#endif
