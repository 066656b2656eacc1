// Whether a value differs between the work-items of a group. In doubt it does not: a false alarm
// is worse than a miss.

#ifndef CLC_FRONTEND_WARNINGS_SPREAD_H
#define CLC_FRONTEND_WARNINGS_SPREAD_H

#include <clang/AST/Expr.h>

#include <array>
#include <compare>
#include <optional>

namespace clc::frontend {

/// That of reqd_work_group_size. Zero stands for a dimension that is unknown.
using GroupSize = std::array<std::uint64_t, 3>;

struct Spread {
  enum class Kind {
    Same,
    Size, ///< The local or the global size itself.
    LocalId,
    GlobalId,
    Other
  };

  Kind kind = Kind::Same;
  std::uint64_t groupSize = 0; ///< In the dimension of an id; 0 if it is unknown.

  static Spread of(bool varies) { return {varies ? Kind::Other : Kind::Same}; }
  bool varies() const { return kind >= Kind::LocalId; }
  /// Of a value that is the one or the other.
  Spread either(Spread other) const {
    return *this == other ? other : of(varies() || other.varies());
  }
  auto operator<=>(const Spread &) const = default;
};

std::optional<std::uint64_t> constantOf(const clang::Expr &expression,
                                        const clang::ASTContext &ast);

Spread spreadOfBuiltin(const clang::CallExpr &call, bool anArgumentVaries, const GroupSize &group,
                       const clang::ASTContext &ast);

/// Also for a compound assignment; not for && and ||.
Spread spreadOfOperation(const clang::BinaryOperator &operation, Spread left, Spread right,
                         const clang::ASTContext &ast);

/// Whether the loop is `for (…; i < BOUND; i += STEP)`, with a bound that may be a multiple of the
/// step by design. All work-items that start within one step then run it equally often.
bool stridesEvenly(const clang::Expr *condition, const clang::Expr *increment,
                   const clang::ASTContext &ast);

} // namespace clc::frontend

#endif
