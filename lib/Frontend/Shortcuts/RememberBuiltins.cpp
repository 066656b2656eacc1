#include "Frontend/Shortcuts/RememberBuiltins.h"

#include "Support/Switches.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Scope.h>
#include <clang/Sema/Sema.h>

namespace clc::frontend {
namespace {

class CallWatcher {
public:
  explicit CallWatcher(clang::Sema &sema) : sema(sema) {}

  void operator()(const clang::Token &token) {
    // The first `name(` may be a declaration of the program's own, which hides the builtin.
    if (previous && depth > 0 && token.is(clang::tok::l_paren) && isUndeclared(*previous) &&
        ++sightings[previous] == 2)
      declare(*previous, token.getLocation());
    previous = token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr;
    depth += int{token.is(clang::tok::l_brace)} - int{token.is(clang::tok::r_brace)};
    // At file scope the program is about to use the name for something of its own.
    if (previous && depth == 0)
      forget(*previous);
  }

private:
  bool isUndeclared(clang::IdentifierInfo &name) const {
    return !name.getBuiltinID() && sema.IdResolver.begin(&name) == sema.IdResolver.end();
  }

  void declare(clang::IdentifierInfo &name, clang::SourceLocation place) {
    clang::LookupResult overloads(sema, &name, place, clang::Sema::LookupOrdinaryName);
    overloads.suppressDiagnostics();
    if (!sema.LookupBuiltin(overloads))
      return;
    for (clang::NamedDecl *overload : overloads) {
      // Not PushOnScopeChains, which compares each overload with all earlier ones.
      sema.TUScope->AddDecl(overload);
      sema.IdResolver.AddDecl(overload);
      declared[&name].push_back(overload);
    }
  }

  void forget(const clang::IdentifierInfo &name) {
    for (clang::NamedDecl *overload : declared.lookup(&name)) {
      // A later overload with the same parameters has replaced this one.
      if (!sema.TUScope->isDeclScope(overload))
        continue;
      sema.TUScope->RemoveDecl(overload);
      sema.IdResolver.RemoveDecl(overload);
    }
    declared.erase(&name);
  }

  clang::Sema &sema;
  clang::IdentifierInfo *previous = nullptr;
  int depth = 0;
  llvm::DenseMap<const clang::IdentifierInfo *, std::vector<clang::NamedDecl *>> declared;
  llvm::DenseMap<const clang::IdentifierInfo *, unsigned> sightings;
};

} // namespace

TokenWatcher rememberBuiltins(clang::Sema &sema) {
  // C++ also looks names up in namespaces and classes, where being undeclared is harder to tell.
  if (sema.getLangOpts().CPlusPlus || !isShortcutOn("remember-builtins"))
    return nullptr;
  return CallWatcher(sema);
}

} // namespace clc::frontend
