#include "Frontend/BlameKernels.h"

#include "Support/Diagnostics.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace clc::frontend {
namespace {

clang::PresumedLoc placeOf(const clang::Decl &within, clang::SourceLocation location) {
  const clang::SourceManager &sources = within.getASTContext().getSourceManager();
  return sources.getPresumedLoc(sources.getExpansionLoc(location));
}

bool hasErrorIn(const clang::FunctionDecl &function, const Diagnostics &diagnostics) {
  clang::PresumedLoc first = placeOf(function, function.getBeginLoc());
  clang::PresumedLoc last = placeOf(function, function.getEndLoc());
  return first.isValid() && last.isValid() && llvm::any_of(diagnostics, [&](const Diagnostic &d) {
           return d.severity == Severity::Error && d.file == first.getFilename() &&
                  d.line >= first.getLine() && d.line <= last.getLine();
         });
}

bool reachesError(const clang::FunctionDecl &kernel, const Diagnostics &diagnostics) {
  llvm::SmallPtrSet<const clang::FunctionDecl *, 16> seen;
  std::vector<const clang::Stmt *> pending = {kernel.getBody()};
  bool found = hasErrorIn(kernel, diagnostics);
  while (!found && !pending.empty()) {
    const clang::Stmt *statement = pending.back();
    pending.pop_back();
    if (!statement)
      continue;
    pending.insert(pending.end(), statement->child_begin(), statement->child_end());
    const auto *call = llvm::dyn_cast<clang::CallExpr>(statement);
    const clang::FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    if (callee && callee->hasBody(callee) && seen.insert(callee).second) {
      found = hasErrorIn(*callee, diagnostics);
      pending.push_back(callee->getBody());
    }
  }
  return found;
}

} // namespace

void blameKernels(llvm::ArrayRef<const clang::FunctionDecl *> kernels, const std::string &device,
                  Diagnostics &diagnostics) {
  for (const clang::FunctionDecl *kernel : kernels) {
    clang::PresumedLoc place = placeOf(*kernel, kernel->getLocation());
    if (place.isInvalid() || !reachesError(*kernel, diagnostics))
      continue;
    Diagnostic &added = diagnostics.emplace_back(
        note(place.getFilename(), fmt::format("kernel '{}' can't be built for the device '{}'",
                                              kernel->getNameAsString(), printable(device))));
    added.line = place.getLine();
    added.column = place.getColumn();
  }
}

} // namespace clc::frontend
