// -Wdouble-literal: a computation that is in double only for a literal's sake, and whose result
// is not wanted as a double.

#include "Frontend/Warnings/Checks.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace clang;

namespace clc::frontend {
namespace {

bool isDouble(QualType type) {
  if (const auto *vector = type->getAs<VectorType>())
    type = vector->getElementType();
  return type->isSpecificBuiltinType(BuiltinType::Double);
}

bool computesInDouble(const llvm::Function &function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &instruction) {
    return instruction.getType()->getScalarType()->isDoubleTy();
  });
}

/// Where the doubles within an expression come from.
struct Origins {
  const FloatingLiteral *firstLiteral = nullptr;
  bool isMeant = false; ///< Something was declared or cast to be a double.

  void add(const Expr *expression) {
    expression = expression->IgnoreParens();
    if (!isDouble(expression->getType()))
      return;
    const auto *call = dyn_cast<CallExpr>(expression);
    if (const auto *literal = dyn_cast<FloatingLiteral>(expression))
      firstLiteral = firstLiteral ? firstLiteral : literal;
    else if (isa<ImplicitCastExpr, UnaryOperator, BinaryOperator, ConditionalOperator>(
                 expression) ||
             (call && !builtinNameOf(*call).empty() && !namesDouble(builtinNameOf(*call))))
      addOperandsOf(*expression);
    else
      isMeant = true;
  }

  void addOperandsOf(const Expr &expression) {
    if (const auto *unary = dyn_cast<UnaryOperator>(&expression))
      isMeant |= unary->getOpcode() == UO_Deref;
    for (const Stmt *child : expression.children())
      if (const auto *operand = dyn_cast_or_null<Expr>(child))
        add(operand);
  }

  static bool namesDouble(std::string_view builtin) {
    return builtin.starts_with("convert_double") || builtin.starts_with("vload");
  }
};

/// Whether it may take doubles and give something else.
bool mayLeaveDouble(const Expr &expression) {
  if (isDouble(expression.getType()))
    return false;
  if (const auto *call = dyn_cast<CallExpr>(&expression))
    return !builtinNameOf(*call).empty() && !call->getType()->isVoidType() &&
           builtinNameOf(*call) != "printf";
  return isa<CastExpr, BinaryOperator>(expression) && !expression.getType()->isVoidType();
}

} // namespace

void checkDoubleLiterals(const llvm::Module &module, const SourceProgram &source,
                         const Warning &warning) {
  std::vector<const Decl *> roots;
  for (const llvm::Function &function : module)
    if (computesInDouble(function))
      roots.push_back(source.declarationOf(function));

  llvm::DenseSet<SourceLocation> reported;
  for (const FunctionDecl *function : reachedFrom(roots)) {
    const ASTContext &ast = function->getASTContext();
    const SourceManager &sources = ast.getSourceManager();
    forEachStatement(function->getBody(), [&](const Stmt &statement) {
      const auto *expression = dyn_cast<Expr>(&statement);
      if (!expression || expression->isInstantiationDependent() || !mayLeaveDouble(*expression))
        return;
      Origins origins;
      origins.addOperandsOf(*expression);
      if (!origins.firstLiteral || origins.isMeant || expression->isEvaluatable(ast))
        return;
      SourceLocation place = origins.firstLiteral->getLocation();
      bool isPredefined = sources.isInSystemMacro(place);
      if (reported.insert(isPredefined ? sources.getFileLoc(place) : sources.getSpellingLoc(place))
              .second)
        warning.report(place, llvm::Twine("this literal is a double, so the computation with it "
                                          "requires cl_khr_fp64; for a float, add the suffix ") +
                                  (isPredefined ? "_F" : "f"));
    });
  }
}

} // namespace clc::frontend
