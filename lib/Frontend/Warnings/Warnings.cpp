#include "Frontend/Warnings/Warnings.h"

#include "Frontend/Warnings/Checks.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SetVector.h>

namespace clc::frontend {

bool Warning::isOn() const {
  return level != WarningLevel::Off ||
         (pragmas.turnsOn(name) && !ast.getDiagnostics().getIgnoreAllWarnings());
}

bool Warning::report(clang::SourceLocation place, const llvm::Twine &message) const {
  WarningLevel here = pragmas.levelAt(name, place, ast.getSourceManager()).value_or(level);
  if (here == WarningLevel::Off || ast.getSourceManager().isInSystemHeader(place))
    return false;
  clang::DiagnosticsEngine &engine = ast.getDiagnostics();
  unsigned id = here == WarningLevel::Error
                    ? engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0 [-Werror,-W%1]")
                    : engine.getCustomDiagID(clang::DiagnosticsEngine::Warning, "%0 [-W%1]");
  engine.Report(place, id) << message.str() << llvm::StringRef(name);
  return true;
}

void Warning::note(clang::SourceLocation place, const llvm::Twine &message) const {
  clang::DiagnosticsEngine &engine = ast.getDiagnostics();
  engine.Report(place, engine.getCustomDiagID(clang::DiagnosticsEngine::Note, "%0"))
      << message.str();
}

void forEachStatement(const clang::Stmt *root,
                      llvm::function_ref<void(const clang::Stmt &)> visit) {
  if (!root)
    return;
  visit(*root);
  for (const clang::Stmt *child : root->children())
    forEachStatement(child, visit);
}

const clang::FunctionDecl *definitionOf(const clang::CallExpr &call) {
  const clang::FunctionDecl *callee = call.getDirectCallee();
  return callee && callee->hasBody(callee) ? callee : nullptr;
}

std::string_view builtinNameOf(const clang::CallExpr &call) {
  const clang::FunctionDecl *callee = call.getDirectCallee();
  if (!callee || !callee->getIdentifier() || callee->hasBody())
    return {};
  const clang::SourceManager &sources = callee->getASTContext().getSourceManager();
  bool isBuiltin = callee->isImplicit() || sources.isInSystemHeader(callee->getLocation());
  return isBuiltin ? callee->getName() : "";
}

std::vector<const clang::FunctionDecl *> reachedFrom(llvm::ArrayRef<const clang::Decl *> roots) {
  llvm::SetVector<const clang::FunctionDecl *> reached;
  for (const clang::Decl *root : roots)
    if (const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(root);
        function && function->hasBody(function))
      reached.insert(function);
  for (std::size_t next = 0; next < reached.size(); ++next)
    forEachStatement(reached[next]->getBody(), [&](const clang::Stmt &statement) {
      if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
        if (const clang::FunctionDecl *callee = definitionOf(*call))
          reached.insert(callee);
    });
  return {reached.begin(), reached.end()};
}

void warnOfSource(const TranslationUnit &unit, const CompileOptions &options) {
  if (Warning warning(divergentBarrier, options.warningFlags, unit.pragmas(), unit.ast());
      warning.isOn())
    checkBarriers(unit.ast(), warning);
  if (Warning warning(loopOutOfBounds, options.warningFlags, unit.pragmas(), unit.ast());
      warning.isOn())
    checkLoopBounds(unit.ast(), warning);
}

void warnOfCode(const TranslationUnit &unit, const llvm::Module &module,
                const CompileOptions &options) {
  if (Warning warning(doubleLiteral, options.warningFlags, unit.pragmas(), unit.ast());
      warning.isOn())
    checkDoubleLiterals(module, unit.source(), warning);
  std::optional<std::uint64_t> limit = frameLimitOf(options.warningFlags);
  if (Warning warning(frameLargerThan, options.warningFlags, unit.pragmas(), unit.ast());
      warning.isOn() && limit)
    checkPrivateMemory(module, unit.source(), *limit, warning);
}

} // namespace clc::frontend
