#include "Frontend/SourceProgram.h"

#include "SPIRV/ReservedNames.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/GlobalValue.h>

namespace clc::frontend {

const clang::NamedDecl *SourceProgram::declarationOf(const llvm::GlobalValue &symbol) const {
  llvm::StringRef name = symbol.getName();
  name.consume_front(spirv::hiddenNamePrefix);
  const clang::Decl *declaration = generator.GetDeclForMangledName(name);
  if (!declaration)
    declaration =
        generator.GetDeclForMangledName(std::string(spirv::kernelBodyPrefix) + name.str());
  return llvm::dyn_cast_or_null<clang::NamedDecl>(declaration);
}

std::string SourceProgram::nameOf(const llvm::GlobalValue &symbol) const {
  const clang::NamedDecl *declaration = declarationOf(symbol);
  return declaration ? declaration->getQualifiedNameAsString() : symbol.getName().str();
}

clang::SourceLocation SourceProgram::placeOf(const llvm::GlobalValue &symbol) const {
  if (const clang::NamedDecl *declaration = declarationOf(symbol))
    return declaration->getLocation();
  const clang::SourceManager &sources = context.getSourceManager();
  return sources.getLocForStartOfFile(sources.getMainFileID());
}

clang::SourceLocation SourceProgram::placeOfUse(const llvm::GlobalValue &symbol,
                                                const llvm::GlobalValue &user) const {
  const clang::NamedDecl *wanted = declarationOf(symbol);
  const clang::NamedDecl *within = declarationOf(user);
  std::string builtin = "__builtin_" + symbol.getName().str();
  std::vector<const clang::Stmt *> pending;
  if (within)
    pending.push_back(within->getBody());
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const clang::Stmt *statement = pending[next];
    if (!statement)
      continue;
    const clang::ValueDecl *mentioned = nullptr;
    if (const auto *reference = llvm::dyn_cast<clang::DeclRefExpr>(statement))
      mentioned = reference->getDecl();
    else if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(statement))
      mentioned = member->getMemberDecl();
    // Clang's own builtins have another name than what they call.
    const auto *call = llvm::dyn_cast<clang::CallExpr>(statement);
    if (call && call->getDirectCallee() && call->getDirectCallee()->getNameAsString() == builtin)
      return call->getBeginLoc();
    if (wanted && mentioned && mentioned->getCanonicalDecl() == wanted->getCanonicalDecl())
      return statement->getBeginLoc();
    pending.insert(pending.end(), statement->child_begin(), statement->child_end());
  }
  return placeOf(user);
}

void SourceProgram::error(clang::SourceLocation place, const llvm::Twine &message) const {
  clang::DiagnosticsEngine &engine = context.getDiagnostics();
  engine.Report(place, engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << message.str();
}

bool SourceProgram::hasErrors() const { return context.getDiagnostics().hasErrorOccurred(); }

} // namespace clc::frontend
