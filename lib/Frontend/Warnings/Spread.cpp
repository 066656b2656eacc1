#include "Frontend/Warnings/Spread.h"

#include "Frontend/Warnings/Checks.h"

using namespace clang;

namespace clc::frontend {
namespace {

using enum Spread::Kind;

/// Whether `id OPERATOR bound` is the same for the whole group.
bool comparesAlike(Spread id, BinaryOperatorKind opcode, Spread boundSpread, const Expr &bound,
                   const ASTContext &ast) {
  if ((id.kind != LocalId && id.kind != GlobalId) || BinaryOperator::isEqualityOp(opcode))
    return false;
  if (boundSpread.kind == Size)
    return true;
  std::optional<std::uint64_t> split = constantOf(bound, ast);
  if (!split)
    return false;
  *split += opcode == BO_LE || opcode == BO_GT ? 1 : 0;
  return *split == 0 || (id.groupSize != 0 && (id.kind == LocalId ? *split >= id.groupSize
                                                                  : *split % id.groupSize == 0));
}

Spread spreadOfComparison(const BinaryOperator &operation, Spread left, Spread right,
                          const ASTContext &ast) {
  // Two values that vary often do so in step, and a pointer with an offset is never null.
  if (left.varies() == right.varies() ||
      (operation.isEqualityOp() && operation.getLHS()->getType()->isPointerType()))
    return {};
  BinaryOperatorKind opcode = operation.getOpcode();
  return Spread::of(left.varies()
                        ? !comparesAlike(left, opcode, right, *operation.getRHS(), ast)
                        : !comparesAlike(right, BinaryOperator::reverseComparisonOp(opcode), left,
                                         *operation.getLHS(), ast));
}

/// Each call of a builtin may have a declaration of its own, so only the text tells equal ones.
std::string spellingOf(const Expr &expression, const ASTContext &ast) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  expression.IgnoreParenCasts()->printPretty(stream, nullptr, ast.getPrintingPolicy());
  return text;
}

} // namespace

std::optional<std::uint64_t> constantOf(const Expr &expression, const ASTContext &ast) {
  Expr::EvalResult result;
  if (expression.isValueDependent() || !expression.EvaluateAsInt(result, ast))
    return std::nullopt;
  return result.Val.getInt().getLimitedValue();
}

Spread spreadOfBuiltin(const CallExpr &call, bool anArgumentVaries, const GroupSize &group,
                       const ASTContext &ast) {
  std::string_view name = builtinNameOf(call);
  if ((name == "get_local_id" || name == "get_global_id") && call.getNumArgs() == 1) {
    std::optional<std::uint64_t> dimension = constantOf(*call.getArg(0), ast);
    if (!dimension || *dimension >= group.size() || group[*dimension] == 1)
      return {};
    return {name == "get_local_id" ? LocalId : GlobalId, group[*dimension]};
  }
  if (name == "get_local_size" || name == "get_global_size")
    return {Size};
  constexpr std::string_view distinct[] = {"get_local_linear_id",
                                           "get_global_linear_id",
                                           "get_sub_group_local_id",
                                           "get_sub_group_id",
                                           "atomic_inc",
                                           "atomic_dec",
                                           "atom_inc",
                                           "atom_dec"};
  if (llvm::is_contained(distinct, name))
    return Spread::of(group != GroupSize{1, 1, 1});
  // A group may be a single sub-group.
  bool isCollective = name.find("_group_") != name.npos && name.find("_scan_") == name.npos;
  return Spread::of(anArgumentVaries && !name.empty() && !isCollective);
}

Spread spreadOfOperation(const BinaryOperator &operation, Spread left, Spread right,
                         const ASTContext &ast) {
  if (operation.isComparisonOp())
    return spreadOfComparison(operation, left, right, ast);
  if (!left.varies() && !right.varies())
    return {};
  BinaryOperatorKind opcode = operation.getOpcode();
  if (operation.isCompoundAssignmentOp())
    opcode = BinaryOperator::getOpForCompoundAssignment(opcode);
  // These are the ways from a work-item's id to that of its group.
  switch (opcode) {
  case BO_Sub:
  case BO_Xor:
    return Spread::of(left.varies() != right.varies());
  case BO_Div:
  case BO_Shr:
    return Spread::of(right.varies() || operation.getType()->hasFloatingRepresentation());
  case BO_And: {
    const Expr &mask = left.varies() ? *operation.getRHS() : *operation.getLHS();
    return Spread::of(left.varies() == right.varies() ||
                      constantOf(mask, ast).value_or(0) % 2 == 1);
  }
  default:
    return {Other};
  }
}

bool stridesEvenly(const Expr *condition, const Expr *increment, const ASTContext &ast) {
  const auto *test = condition ? dyn_cast<BinaryOperator>(condition->IgnoreParens()) : nullptr;
  const auto *stride = increment ? dyn_cast<BinaryOperator>(increment->IgnoreParens()) : nullptr;
  if (!test || !stride || test->getOpcode() != BO_LT || stride->getOpcode() != BO_AddAssign)
    return false;
  const Expr &bound = *test->getRHS(), &step = *stride->getRHS();
  if (std::optional<std::uint64_t> count = constantOf(bound, ast)) {
    std::uint64_t length = constantOf(step, ast).value_or(0);
    return length == 0 || *count % length == 0;
  }
  const auto *product = dyn_cast<BinaryOperator>(bound.IgnoreParenCasts());
  return product && product->getOpcode() == BO_Mul &&
         (spellingOf(*product->getLHS(), ast) == spellingOf(step, ast) ||
          spellingOf(*product->getRHS(), ast) == spellingOf(step, ast));
}

} // namespace clc::frontend
