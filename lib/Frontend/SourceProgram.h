// The way back from generated IR to the source, for as long as the AST lives.

#ifndef CLC_FRONTEND_SOURCEPROGRAM_H
#define CLC_FRONTEND_SOURCEPROGRAM_H

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/Twine.h>

#include <string>

namespace clang {
class ASTContext;
class CodeGenerator;
class NamedDecl;
} // namespace clang

namespace llvm {
class GlobalValue;
} // namespace llvm

namespace clc::frontend {

class SourceProgram {
public:
  SourceProgram(clang::ASTContext &context, clang::CodeGenerator &generator)
      : context(context), generator(generator) {}

  /// The definition if there is one. Null for what Clang made up.
  const clang::NamedDecl *declarationOf(const llvm::GlobalValue &symbol) const;
  /// As the source spells it.
  std::string nameOf(const llvm::GlobalValue &symbol) const;
  /// Where `user` mentions `symbol`, or else where `user` is declared.
  clang::SourceLocation placeOfUse(const llvm::GlobalValue &symbol,
                                   const llvm::GlobalValue &user) const;
  clang::SourceLocation placeOf(const llvm::GlobalValue &symbol) const;

  void error(clang::SourceLocation place, const llvm::Twine &message) const;
  bool hasErrors() const;

private:
  clang::ASTContext &context;
  clang::CodeGenerator &generator;
};

} // namespace clc::frontend

#endif
