// -Wloop-out-of-bounds: a loop with constant bounds that is sure to index past an array's ends.

#include "Frontend/Symbols.h"
#include "Frontend/Warnings/Checks.h"

#include <map>

namespace clc::frontend {
namespace {

/// No number here is larger, so that a sum of products doesn't overflow.
constexpr std::int64_t largestCount = std::int64_t{1} << 28;

struct Sweep {
  std::int64_t first, last;
};

/// A sum of counters, each with its factor. The null counter stands for 1.
using LinearIndex = std::map<const clang::ValueDecl *, std::int64_t>;

const clang::ValueDecl *variableIn(const clang::Expr *expression) {
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(expression->IgnoreParenImpCasts());
  const auto *variable = name ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable && variable->hasLocalStorage() && variable->getType()->isIntegerType() ? variable
                                                                                         : nullptr;
}

bool readsValue(const clang::Stmt &statement) {
  const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&statement);
  return cast && cast->getCastKind() == clang::CK_LValueToRValue;
}

/// Whether each round goes through to its end, and only reads the counter.
bool isPlainBody(const clang::Stmt *body, const clang::ValueDecl *counter) {
  bool jumps = false;
  int otherUses = 0;
  forEachStatement(body, [&](const clang::Stmt &statement) {
    jumps |= llvm::isa<clang::BreakStmt, clang::ContinueStmt, clang::ReturnStmt, clang::GotoStmt>(
        statement);
    if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(&statement))
      otherUses += name->getDecl() == counter;
    else if (readsValue(statement))
      otherUses -= variableIn(llvm::cast<clang::Expr>(&statement)) == counter;
  });
  return !jumps && otherUses == 0;
}

class LoopWalker {
public:
  LoopWalker(clang::ASTContext &ast, const Warning &warning) : ast(ast), warning(warning) {}

  void walk(const clang::Stmt *statement) {
    if (!statement || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(statement))
      return;
    if (const auto *loop = llvm::dyn_cast<clang::ForStmt>(statement))
      return walkLoop(*loop);
    if (const auto *branch = llvm::dyn_cast<clang::IfStmt>(statement))
      return walkChoice(branch->getCond(), branch->getThen(), branch->getElse());
    if (const auto *choice = llvm::dyn_cast<clang::AbstractConditionalOperator>(statement))
      return walkChoice(choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
    if (llvm::isa<clang::WhileStmt, clang::SwitchStmt>(statement)) {
      for (const clang::Stmt *child : statement->children())
        walkPerhaps(child);
      return;
    }
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(statement);
    if (binary && binary->getOpcode() == clang::BO_LAnd)
      return walkChoice(binary->getLHS(), binary->getRHS(), nullptr);
    if (binary && binary->getOpcode() == clang::BO_LOr)
      return walkChoice(binary->getLHS(), nullptr, binary->getRHS());
    const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(statement);
    if (!counters.empty() && (readsValue(*statement) || (binary && binary->isAssignmentOp()) ||
                              (unary && unary->isIncrementDecrementOp())))
      checkAccess(llvm::cast<clang::Expr>(*statement->child_begin()));
    for (const clang::Stmt *child : statement->children())
      walk(child);
  }

private:
  /// For what need not run in every round of the loops around it.
  void walkPerhaps(const clang::Stmt *statement) {
    auto outer = std::exchange(counters, {});
    walk(statement);
    counters = std::move(outer);
  }

  void walkChoice(const clang::Expr *condition, const clang::Stmt *ifTrue,
                  const clang::Stmt *ifFalse) {
    walk(condition);
    if (std::optional<std::int64_t> known = constantOf(condition))
      return walk(*known ? ifTrue : ifFalse);
    walkPerhaps(ifTrue);
    walkPerhaps(ifFalse);
  }

  void walkLoop(const clang::ForStmt &loop) {
    const auto *test = llvm::dyn_cast_or_null<clang::BinaryOperator>(loop.getCond());
    const clang::ValueDecl *counter = test ? variableIn(test->getLHS()) : nullptr;
    std::optional<Sweep> sweep = counter ? sweepOf(loop, *test, counter) : std::nullopt;
    if (!sweep || counters.contains(counter) || !isPlainBody(loop.getBody(), counter))
      return walkPerhaps(loop.getBody());
    counters[counter] = *sweep;
    walk(loop.getBody());
    counters.erase(counter);
  }

  std::optional<std::int64_t> constantOf(const clang::Expr *expression) const {
    clang::Expr::EvalResult result;
    if (!expression || expression->isValueDependent() || !expression->EvaluateAsInt(result, ast))
      return std::nullopt;
    const llvm::APSInt &value = result.Val.getInt();
    if (value >= largestCount || value <= -largestCount)
      return std::nullopt;
    return value.getExtValue();
  }

  std::optional<std::int64_t> startOf(const clang::Stmt *start,
                                      const clang::ValueDecl *counter) const {
    if (const auto *declaration = llvm::dyn_cast_or_null<clang::DeclStmt>(start);
        declaration && declaration->isSingleDecl() && declaration->getSingleDecl() == counter)
      return constantOf(llvm::cast<clang::VarDecl>(counter)->getInit());
    const auto *assignment = llvm::dyn_cast_or_null<clang::BinaryOperator>(start);
    if (assignment && assignment->getOpcode() == clang::BO_Assign &&
        variableIn(assignment->getLHS()) == counter)
      return constantOf(assignment->getRHS());
    return std::nullopt;
  }

  /// Zero if it is not known.
  std::int64_t stepOf(const clang::Expr *step, const clang::ValueDecl *counter) const {
    if (const auto *unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(step);
        unary && variableIn(unary->getSubExpr()) == counter)
      return int{unary->isIncrementOp()} - int{unary->isDecrementOp()};
    const auto *binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(step);
    if (!binary || variableIn(binary->getLHS()) != counter)
      return 0;
    int sign = int{binary->getOpcode() == clang::BO_AddAssign} -
               int{binary->getOpcode() == clang::BO_SubAssign};
    return sign * constantOf(binary->getRHS()).value_or(0);
  }

  /// Nothing for a loop that has no round.
  std::optional<Sweep> sweepOf(const clang::ForStmt &loop, const clang::BinaryOperator &test,
                               const clang::ValueDecl *counter) const {
    std::optional<std::int64_t> first = startOf(loop.getInit(), counter);
    std::optional<std::int64_t> bound = constantOf(test.getRHS());
    std::int64_t step = stepOf(loop.getInc(), counter), sign = step < 0 ? -1 : 1;
    clang::BinaryOperatorKind kind = test.getOpcode();
    bool isInclusive = kind == (step < 0 ? clang::BO_GE : clang::BO_LE);
    bool isExclusive =
        kind == (step < 0 ? clang::BO_GT : clang::BO_LT) || (kind == clang::BO_NE && step == sign);
    if (!first || !bound || step == 0 || !(isInclusive || isExclusive) ||
        (*first < 0 && test.getLHS()->getType()->isUnsignedIntegerType()))
      return std::nullopt;
    std::int64_t distance = sign * (*bound - *first) - int{isExclusive};
    if (distance < 0)
      return std::nullopt;
    return Sweep{*first, *first + distance / (sign * step) * step};
  }

  /// Adds `factor` times the expression. False unless it is linear in the counters.
  bool addTerm(const clang::Expr *term, std::int64_t factor, LinearIndex &sum) const {
    term = term->IgnoreParenImpCasts();
    if (std::abs(factor) >= largestCount)
      return false;
    std::optional<std::int64_t> constant = constantOf(term);
    if (constant || counters.contains(variableIn(term))) {
      sum[constant ? nullptr : variableIn(term)] += factor * constant.value_or(1);
      return true;
    }
    const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(term);
    if (binary && binary->isAdditiveOp())
      return addTerm(binary->getLHS(), factor, sum) &&
             addTerm(binary->getRHS(), binary->getOpcode() == clang::BO_Add ? factor : -factor,
                     sum);
    if (!binary || binary->getOpcode() != clang::BO_Mul)
      return false;
    if (std::optional<std::int64_t> left = constantOf(binary->getLHS()))
      return addTerm(binary->getRHS(), factor * *left, sum);
    std::optional<std::int64_t> right = constantOf(binary->getRHS());
    return right && addTerm(binary->getLHS(), factor * *right, sum);
  }

  void checkAccess(const clang::Expr *place) const {
    place = place->IgnoreParens();
    if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(place); member && !member->isArrow())
      return checkAccess(member->getBase());
    if (const auto *lanes = llvm::dyn_cast<clang::ExtVectorElementExpr>(place))
      return checkAccess(lanes->getBase());
    const auto *element = llvm::dyn_cast<clang::ArraySubscriptExpr>(place);
    const clang::Expr *base = element ? element->getBase()->IgnoreParenImpCasts() : nullptr;
    const auto *array = base ? ast.getAsConstantArrayType(base->getType()) : nullptr;
    if (!array)
      return;
    checkAccess(base);
    auto length = static_cast<std::int64_t>(array->getSize().getZExtValue());
    // A short member may stand for an array of any length at the end of a struct.
    if (length > 1 || !llvm::isa<clang::MemberExpr>(base))
      checkIndex(*element->getIdx(), length);
  }

  void checkIndex(const clang::Expr &index, std::int64_t length) const {
    LinearIndex sum;
    if (constantOf(&index) || !addTerm(&index, 1, sum)) // Clang warns of a constant.
      return;
    std::int64_t least = 0, most = 0;
    for (auto [counter, factor] : sum) {
      Sweep sweep = counter ? counters.at(counter) : Sweep{1, 1};
      least += std::min(factor * sweep.first, factor * sweep.last);
      most += std::max(factor * sweep.first, factor * sweep.last);
    }
    if (least < 0 || most >= length)
      warning.report(index.getBeginLoc(),
                     "the loop takes this index to " + llvm::Twine(least < 0 ? least : most) +
                         ", but the array has " + llvm::Twine(length) + " elements");
  }

  clang::ASTContext &ast;
  const Warning &warning;
  std::map<const clang::ValueDecl *, Sweep> counters;
};

} // namespace

void checkLoopBounds(clang::ASTContext &ast, const Warning &warning) {
  for (const clang::FunctionDecl *function : definedFunctions(*ast.getTranslationUnitDecl()))
    if (!function->isDependentContext())
      LoopWalker(ast, warning).walk(function->getBody());
}

} // namespace clc::frontend
