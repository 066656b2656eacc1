// The shortcut exact-overload. For a call of `min`, Clang works out and ranks the conversions to
// each of a hundred overloads. If one takes exactly the arguments' types, no other can be as good,
// so that work is skipped. Clang has no hook for this: the linker's --wrap sends its call here.

#include "Support/Switches.h"

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Sema.h>

#include <algorithm>
#include <utility>

namespace clc::frontend {
namespace {

/// An argument's own qualifiers and address space don't count, since its value is passed.
bool takesExactly(const clang::FunctionDecl &function, llvm::ArrayRef<clang::Expr *> arguments) {
  return std::ranges::equal(function.parameters(), arguments,
                            [](const clang::ParmVarDecl *parameter, const clang::Expr *argument) {
                              return parameter->getType().getCanonicalType().getTypePtr() ==
                                     argument->getType().getCanonicalType().getTypePtr();
                            });
}

/// Null unless all overloads are Clang's builtins: a program's own may have conditions.
clang::FunctionDecl *exactBuiltin(const clang::UnresolvedLookupExpr &overloads,
                                  llvm::ArrayRef<clang::Expr *> arguments) {
  clang::FunctionDecl *match = nullptr;
  for (clang::NamedDecl *declaration : overloads.decls()) {
    auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (!function || !function->isImplicit())
      return nullptr;
    if (takesExactly(*function, arguments) && std::exchange(match, function))
      return nullptr;
  }
  return match;
}

} // namespace

/// Sema::BuildOverloadedCallExpr, with `this` as its first parameter.
using BuildCall = clang::ExprResult(clang::Sema &, clang::Scope *, clang::Expr *,
                                    clang::UnresolvedLookupExpr *, clang::SourceLocation,
                                    clang::MultiExprArg, clang::SourceLocation, clang::Expr *, bool,
                                    bool);
BuildCall buildCallInFull asm("__real_" CLC_BUILD_CALL_SYMBOL);
BuildCall buildCall asm("__wrap_" CLC_BUILD_CALL_SYMBOL);

clang::ExprResult buildCall(clang::Sema &sema, clang::Scope *scope, clang::Expr *callee,
                            clang::UnresolvedLookupExpr *overloads, clang::SourceLocation left,
                            clang::MultiExprArg arguments, clang::SourceLocation right,
                            clang::Expr *configuration, bool correctsTypos, bool takesAddress) {
  static const bool isOn = isShortcutOn("exact-overload");
  // In C++ the arguments bring further candidates.
  clang::FunctionDecl *function =
      !isOn || sema.getLangOpts().CPlusPlus ? nullptr : exactBuiltin(*overloads, arguments);
  if (!function)
    return buildCallInFull(sema, scope, callee, overloads, left, arguments, right, configuration,
                           correctsTypos, takesAddress);

  if (sema.DiagnoseUseOfDecl(function, overloads->getNameLoc()))
    return clang::ExprError();
  clang::ExprResult chosen = sema.FixOverloadedFunctionReference(
      callee, clang::DeclAccessPair::make(function, function->getAccess()), function);
  if (chosen.isInvalid())
    return chosen;
  return sema.BuildResolvedCallExpr(chosen.get(), function, left, arguments, right, configuration);
}

} // namespace clc::frontend
