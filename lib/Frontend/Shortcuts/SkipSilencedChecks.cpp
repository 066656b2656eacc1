// The shortcut skip-silenced-checks. Clang searches each expression for overflows, lossy
// conversions, unsequenced writes and indices out of bounds, even under -w, which drops all that it
// finds. The linker's --wrap sends those calls here.

#include "Support/Switches.h"

#include <clang/Sema/Sema.h>

namespace clc::frontend {
namespace {

bool isSilenced(const clang::Sema &sema) {
  static const bool isOn = isShortcutOn("skip-silenced-checks");
  // In C++ some of the findings are errors.
  return isOn && sema.getDiagnostics().getIgnoreAllWarnings() && !sema.getLangOpts().CPlusPlus;
}

} // namespace

/// Sema::CheckCompletedExpr and Sema::CheckArrayAccess, with `this` as their first parameter.
using CheckExpression = void(clang::Sema &, clang::Expr *, clang::SourceLocation, bool);
CheckExpression checkExpressionInFull asm("__real_" CLC_CHECK_EXPRESSION_SYMBOL);
CheckExpression checkExpression asm("__wrap_" CLC_CHECK_EXPRESSION_SYMBOL);

using CheckIndex = void(clang::Sema &, const clang::Expr *);
CheckIndex checkIndexInFull asm("__real_" CLC_CHECK_INDEX_SYMBOL);
CheckIndex checkIndex asm("__wrap_" CLC_CHECK_INDEX_SYMBOL);

void checkExpression(clang::Sema &sema, clang::Expr *expression, clang::SourceLocation place,
                     bool isConstant) {
  if (isSilenced(sema))
    sema.DiagnoseMisalignedMembers(); // It empties a list that would grow otherwise.
  else
    checkExpressionInFull(sema, expression, place, isConstant);
}

void checkIndex(clang::Sema &sema, const clang::Expr *expression) {
  if (!isSilenced(sema))
    checkIndexInFull(sema, expression);
}

} // namespace clc::frontend
