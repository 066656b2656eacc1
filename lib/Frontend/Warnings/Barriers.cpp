// -Wdivergent-barrier. It follows the statements of each kernel that has a barrier, and knows at
// each point which private variables vary, and which condition has kept some work-items away.

#include "Frontend/Symbols.h"
#include "Frontend/Warnings/Checks.h"
#include "Frontend/Warnings/Spread.h"

#include <clang/AST/Attr.h>
#include <clang/AST/StmtVisitor.h>
#include <llvm/ADT/DenseSet.h>

#include <map>

using namespace clang;

namespace clc::frontend {
namespace {

constexpr std::string_view barrierNames[] = {"barrier", "work_group_barrier"};

/// Loops are followed until nothing changes, which takes time exponential in their depth.
constexpr std::size_t stepsForOneKernel = 1'000'000;

bool isBarrier(const CallExpr &call) {
  return llvm::is_contained(barrierNames, builtinNameOf(call));
}

/// What holds at one point of a function.
struct Flow {
  llvm::DenseMap<const VarDecl *, Spread> variables; ///< Those that are missing are the same.
  bool isReached = true;
  /// The conditions on which some work-items have left the function, the loop, and its iteration.
  const Expr *returnedOn = nullptr, *brokeOn = nullptr, *continuedOn = nullptr;

  static Flow unreached() {
    Flow flow;
    flow.isReached = false;
    return flow;
  }

  /// Adds another way to this point, and returns whether more varies for it.
  bool join(const Flow &other) {
    if (!other.isReached)
      return false;
    if (!isReached) {
      *this = other;
      return true;
    }
    bool grew = false;
    for (const auto &[variable, spread] : other.variables) {
      Spread &own = variables[variable];
      grew |= own.either(spread) != own;
      own = own.either(spread);
    }
    for (auto cause : {&Flow::returnedOn, &Flow::brokeOn, &Flow::continuedOn})
      if (!(this->*cause) && other.*cause) {
        this->*cause = other.*cause;
        grew = true;
      }
    return grew;
  }
};

struct Summary {
  Spread result;
  const CallExpr *barrier = nullptr; ///< The first that the function reaches.
};

class Checker {
public:
  Checker(ASTContext &ast, const Warning &warning) : ast(ast), warning(warning) {}

  void check(const FunctionDecl &root);
  Summary summarize(const FunctionDecl &function, const std::vector<Spread> &arguments);
  void report(const CallExpr &call, const CallExpr &barrier, const Expr &cause);

  ASTContext &ast;
  GroupSize group = {};
  std::size_t steps = 0;

private:
  struct Contents {
    bool reachesBarrier = false;
    bool hasGoto = false;
  };
  Contents contentsOf(const FunctionDecl &function);

  const Warning &warning;
  llvm::DenseMap<const FunctionDecl *, Contents> contents;
  std::map<std::tuple<const FunctionDecl *, GroupSize, std::vector<Spread>>, Summary> summaries;
  llvm::DenseSet<SourceLocation> reported;
};

// Clang's visitor finds its functions by these names.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

/// One call of a function. A visit gives the spread of an expression's value, or of its address.
class Walk : public ConstStmtVisitor<Walk, Spread> {
public:
  explicit Walk(Checker &checker) : checker(checker), ast(checker.ast) {}

  Summary run(const FunctionDecl &function, const std::vector<Spread> &arguments) {
    for (auto [parameter, spread] : llvm::zip(function.parameters(), arguments))
      assign(parameter, spread);
    walk(function.getBody());
    return summary;
  }

  Spread VisitStmt(const Stmt *statement) {
    bool varies = false;
    for (const Stmt *child : statement->children())
      varies |= walk(child).varies();
    return Spread::of(varies && isa<ArraySubscriptExpr, MemberExpr, ExtVectorElementExpr,
                                    AsTypeExpr, CompoundLiteralExpr, FullExpr>(statement));
  }

  Spread VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *) { return {}; }

  /// The body is followed where it is called.
  Spread VisitLambdaExpr(const LambdaExpr *lambda) {
    for (const Expr *capture : lambda->capture_inits())
      walk(capture);
    return {};
  }

  /// Neither a read nor an assignment, so anything may come to change the variable.
  Spread VisitDeclRefExpr(const DeclRefExpr *reference) {
    escaped.insert(reference->getDecl());
    return {};
  }

  Spread VisitDeclStmt(const DeclStmt *statement) {
    for (const Decl *declaration : statement->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration))
        assign(variable, walk(variable->getInit()));
    return {};
  }

  /// A vector varies only if each of its parts does.
  Spread VisitInitListExpr(const InitListExpr *list) {
    bool allVary = list->getNumInits() > 0;
    for (const Expr *part : list->inits())
      allVary &= walk(part).varies();
    return Spread::of(allVary);
  }

  Spread VisitCastExpr(const CastExpr *cast) {
    Spread spread = cast->getCastKind() == CK_LValueToRValue ? read(cast->getSubExpr())
                                                             : walk(cast->getSubExpr());
    return cast->getCastKind() == CK_PointerToBoolean ? Spread() : spread;
  }

  Spread VisitUnaryOperator(const UnaryOperator *operation) {
    const Expr *operand = operation->getSubExpr();
    if (!operation->isIncrementDecrementOp())
      return Spread::of(walk(operand).varies() && (operation->getOpcode() != UO_LNot ||
                                                   !operand->getType()->isPointerType()));
    return write(operand, Spread::of(read(operand).varies()));
  }

  Spread VisitBinaryOperator(const BinaryOperator *operation) {
    const Expr *first = operation->getLHS(), *second = operation->getRHS();
    if (operation->isLogicalOp())
      return operation->getOpcode() == BO_LAnd ? branch(first, second, nullptr)
                                               : branch(first, nullptr, second);
    Spread left = operation->isAssignmentOp() ? read(first) : walk(first);
    Spread right = walk(second);
    Spread result = operation->getOpcode() == BO_Assign || operation->isCommaOp()
                        ? right
                        : spreadOfOperation(*operation, left, right, ast);
    return operation->isAssignmentOp() ? write(first, result) : result;
  }

  Spread VisitConditionalOperator(const ConditionalOperator *choice) {
    return branch(choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr());
  }

  Spread VisitCallExpr(const CallExpr *call) {
    walk(call->getCallee());
    std::vector<Spread> arguments;
    for (const Expr *argument : call->arguments())
      arguments.push_back(walk(argument));
    const FunctionDecl *callee = definitionOf(*call);
    if (isa<CXXOperatorCallExpr>(call) && isa_and_nonnull<CXXMethodDecl>(callee))
      arguments.erase(arguments.begin());
    bool anyVaries = llvm::any_of(arguments, std::mem_fn(&Spread::varies));
    Summary called = callee ? checker.summarize(*callee, arguments)
                            : Summary{spreadOfBuiltin(*call, anyVaries, checker.group, ast),
                                      isBarrier(*call) ? call : nullptr};
    if (called.barrier && flow.isReached) {
      if (cause())
        checker.report(*call, *called.barrier, *cause());
      summary.barrier = summary.barrier ? summary.barrier : called.barrier;
    }
    return called.result;
  }

  Spread VisitIfStmt(const IfStmt *choice) {
    walk(choice->getInit());
    walk(choice->getConditionVariableDeclStmt());
    return branch(choice->getCond(), choice->getThen(), choice->getElse());
  }

  Spread VisitForStmt(const ForStmt *loop) {
    walk(loop->getInit());
    return repeat(loop->getCond(), loop->getBody(), loop->getInc());
  }
  Spread VisitWhileStmt(const WhileStmt *loop) { return repeat(loop->getCond(), loop->getBody()); }
  Spread VisitDoStmt(const DoStmt *loop) {
    return repeat(loop->getCond(), loop->getBody(), nullptr, /*testsFirst=*/false);
  }
  Spread VisitCXXForRangeStmt(const CXXForRangeStmt *loop) {
    return repeat(loop->getCond(), loop->getBody());
  }

  Spread VisitSwitchStmt(const SwitchStmt *choice) {
    walk(choice->getInit());
    const Expr *condition = choice->getCond();
    bool varies = walk(condition).varies();
    const Expr *outerGuard = std::exchange(guard, varies && !guard ? condition : guard);
    Exits before = exits;
    Flow start = flow;
    const Flow *outerStart = std::exchange(switchStart, &start);
    Flow outerBreaks = std::exchange(breaks, start);
    flow.isReached = false;
    walk(choice->getBody());
    flow.join(std::exchange(breaks, std::move(outerBreaks)));
    exits.breaks = before.breaks;
    const Expr *partial = varies ? condition : start.brokeOn ? nullptr : flow.brokeOn;
    flow.brokeOn = start.brokeOn;
    noteExits(before, partial);
    switchStart = outerStart;
    guard = outerGuard;
    return {};
  }

  Spread VisitSwitchCase(const SwitchCase *label) {
    flow.join(*switchStart);
    return walk(label->getSubStmt());
  }

  Spread VisitBreakStmt(const BreakStmt *) {
    breaks.join(flow);
    return leave(exits.breaks);
  }
  Spread VisitContinueStmt(const ContinueStmt *) {
    continues.join(flow);
    return leave(exits.continues);
  }
  Spread VisitReturnStmt(const ReturnStmt *statement) {
    Spread value = walk(statement->getRetValue());
    if (flow.isReached)
      summary.result = cause()              ? Spread::of(true)
                       : exits.returns == 0 ? value
                                            : summary.result.either(value);
    return leave(exits.returns);
  }

private:
  /// How many of each were passed.
  struct Exits {
    unsigned returns = 0, breaks = 0, continues = 0;
  };

  Spread walk(const Stmt *statement) {
    if (!statement || ++checker.steps > stepsForOneKernel)
      return {};
    const auto *expression = dyn_cast<Expr>(statement);
    return Visit(expression ? expression->IgnoreParens() : statement);
  }

  /// A condition that keeps some work-items from this point, or null.
  const Expr *cause() const {
    for (const Expr *each : {flow.returnedOn, flow.brokeOn, flow.continuedOn})
      if (each)
        return each;
    return guard;
  }

  static const VarDecl *variableOf(const Expr *place) {
    const auto *reference = dyn_cast<DeclRefExpr>(place->IgnoreParens());
    return reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
  }

  /// What is read from different places is taken to differ.
  Spread read(const Expr *place) {
    if (const auto *part = dyn_cast<ExtVectorElementExpr>(place->IgnoreParens()))
      return read(part->getBase());
    if (const VarDecl *variable = variableOf(place))
      return escaped.contains(variable) ? Spread() : flow.variables.lookup(variable);
    return Spread::of(walk(place).varies());
  }

  Spread write(const Expr *place, Spread value) {
    if (const auto *part = dyn_cast<ExtVectorElementExpr>(place->IgnoreParens())) {
      if (const VarDecl *vector = variableOf(part->getBase()); vector && !value.varies())
        flow.variables.erase(vector);
    } else if (const VarDecl *variable = variableOf(place)) {
      assign(variable, cause() ? Spread::of(true) : value);
    }
    return value;
  }

  void assign(const VarDecl *variable, Spread value) {
    QualType type = variable->getType();
    bool isFollowed = variable->hasLocalStorage() && !variable->hasAttr<BlocksAttr>() &&
                      type.getAddressSpace() != LangAS::opencl_local &&
                      (type->isScalarType() || type->isVectorType());
    if (isFollowed && value != Spread())
      flow.variables[variable] = value;
    else
      flow.variables.erase(variable);
  }

  Spread leave(unsigned &count) {
    count += std::exchange(flow.isReached, false) ? 1 : 0;
    return {};
  }

  /// The exits since `before` were taken by only some work-items, unless `condition` is null.
  void noteExits(Exits before, const Expr *condition) {
    if (exits.returns != before.returns && !flow.returnedOn)
      flow.returnedOn = condition;
    if (exits.breaks != before.breaks && !flow.brokeOn)
      flow.brokeOn = condition;
    if (exits.continues != before.continues && !flow.continuedOn)
      flow.continuedOn = condition;
  }

  std::optional<bool> truthOf(const Expr *condition) const {
    bool truth = true;
    if (condition &&
        (condition->isValueDependent() || !condition->EvaluateAsBooleanCondition(truth, ast)))
      return std::nullopt;
    return truth;
  }

  bool decides(const Expr *condition) {
    return walk(condition).varies() && !condition->getType()->isPointerType() &&
           !truthOf(condition);
  }

  Spread branch(const Expr *condition, const Stmt *ifTrue, const Stmt *ifFalse) {
    bool varies = decides(condition);
    if (std::optional<bool> truth = varies ? std::nullopt : truthOf(condition))
      return walk(*truth ? ifTrue : ifFalse);
    const Expr *outerGuard = std::exchange(guard, varies && !guard ? condition : guard);
    Exits before = exits;
    checker.steps += flow.variables.size();
    Flow other = flow;
    Spread first = walk(ifTrue);
    std::swap(flow, other);
    Spread second = walk(ifFalse);
    flow.join(other);
    noteExits(before, varies ? condition : nullptr);
    guard = outerGuard;
    return varies ? Spread::of(true) : first.either(second);
  }

  Spread repeat(const Expr *condition, const Stmt *body, const Expr *increment = nullptr,
                bool testsFirst = true) {
    std::optional<bool> truth = truthOf(condition);
    bool isEven = stridesEvenly(condition, increment, ast);
    Exits before = exits;
    const Expr *outerGuard = std::exchange(guard, cause());
    const Expr *outerBroke = std::exchange(flow.brokeOn, nullptr);
    const Expr *outerContinued = std::exchange(flow.continuedOn, nullptr);
    Flow outerBreaks = std::exchange(breaks, Flow::unreached());
    Flow outerContinues = std::move(continues);
    auto test = [&] {
      if (decides(condition) && !isEven && !flow.brokeOn)
        flow.brokeOn = condition;
      if (truth != true)
        breaks.join(flow);
      flow.isReached &= truth != false;
    };

    for (Flow start = flow;; flow = start) {
      checker.steps += flow.variables.size();
      if (testsFirst)
        test();
      continues = Flow::unreached();
      walk(body);
      flow.join(continues);
      flow.continuedOn = nullptr;
      walk(increment);
      if (!testsFirst)
        test();
      if (!start.join(flow) || checker.steps > stepsForOneKernel)
        break;
    }

    flow = std::exchange(breaks, std::move(outerBreaks));
    continues = std::move(outerContinues);
    exits = {exits.returns, before.breaks, before.continues};
    noteExits(before, std::exchange(flow.brokeOn, outerBroke));
    flow.continuedOn = outerContinued;
    guard = outerGuard;
    return {};
  }

  Checker &checker;
  const ASTContext &ast;
  Summary summary;
  Flow flow;
  Flow breaks, continues; ///< What they bring to the innermost statement that takes them.
  const Flow *switchStart = nullptr;
  const Expr *guard = nullptr; ///< The outermost condition around this point that varies.
  Exits exits;
  llvm::DenseSet<const Decl *> escaped;
};

// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

Checker::Contents Checker::contentsOf(const FunctionDecl &function) {
  if (auto [known, isNew] = contents.try_emplace(&function); !isNew)
    return known->second;
  Contents found;
  forEachStatement(function.getBody(), [&](const Stmt &statement) {
    found.hasGoto |= isa<GotoStmt, IndirectGotoStmt>(statement);
    if (const auto *call = dyn_cast<CallExpr>(&statement); call && !found.reachesBarrier) {
      const FunctionDecl *callee = definitionOf(*call);
      found.reachesBarrier = callee ? contentsOf(*callee).reachesBarrier : isBarrier(*call);
    }
  });
  return contents[&function] = found;
}

Summary Checker::summarize(const FunctionDecl &function, const std::vector<Spread> &arguments) {
  Contents inside = contentsOf(function);
  if (inside.hasGoto || (!inside.reachesBarrier && function.getReturnType()->isVoidType()))
    return {};
  auto [known, isNew] = summaries.try_emplace({&function, group, arguments});
  if (isNew)
    known->second = Walk(*this).run(function, arguments);
  return known->second;
}

/// A kernel that asks for its local id or size in the first dimensions, and for its global id only
/// in later ones, is taken to have groups that are flat there. That id then picks a row or a batch.
GroupSize impliedGroupOf(const FunctionDecl &kernel, const ASTContext &ast) {
  GroupSize group = {};
  std::optional<std::uint64_t> lastLocal;
  std::uint64_t firstGlobal = group.size();
  for (const FunctionDecl *function : reachedFrom(&kernel))
    forEachStatement(function->getBody(), [&](const Stmt &statement) {
      const auto *call = dyn_cast<CallExpr>(&statement);
      std::string_view name = call ? builtinNameOf(*call) : "";
      if (!name.starts_with("get_local_") && name != "get_global_id")
        return;
      std::optional<std::uint64_t> dimension =
          call->getNumArgs() == 1 ? constantOf(*call->getArg(0), ast) : std::nullopt;
      if (name == "get_global_id")
        firstGlobal = std::min(firstGlobal, dimension.value_or(0));
      else
        lastLocal = std::max(lastLocal.value_or(0), dimension.value_or(group.size()));
    });
  if (lastLocal && *lastLocal < firstGlobal)
    std::fill(group.begin() + firstGlobal, group.end(), 1);
  // The third dimension mostly counts batches, whatever the others do.
  if (lastLocal && *lastLocal < 2)
    group[2] = 1;
  return group;
}

void Checker::check(const FunctionDecl &root) {
  if (!contentsOf(root).reachesBarrier)
    return;
  // From Clang 21 on, a dimension is an expression.
  auto number = [&](auto dimension) -> std::uint64_t {
    if constexpr (std::is_pointer_v<decltype(dimension)>)
      return constantOf(*dimension, ast).value_or(0);
    else
      return dimension;
  };
  group = isKernel(root) ? impliedGroupOf(root, ast) : GroupSize();
  if (const auto *size = root.getAttr<ReqdWorkGroupSizeAttr>())
    group = {number(size->getXDim()), number(size->getYDim()), number(size->getZDim())};
  steps = 0;
  summarize(root, {});
}

void Checker::report(const CallExpr &call, const CallExpr &barrier, const Expr &cause) {
  if (steps > stepsForOneKernel || !reported.insert(call.getExprLoc()).second ||
      !warning.report(call.getExprLoc(),
                      llvm::Twine("only some work-items of a group may reach this ") +
                          (&call == &barrier ? "barrier" : "call, which has a barrier")))
    return;
  warning.note(cause.getBeginLoc(), "this condition can differ between them");
  if (&call != &barrier)
    warning.note(barrier.getExprLoc(), "the barrier is here");
}

} // namespace

void checkBarriers(ASTContext &ast, const Warning &warning) {
  // Most programs mention no barrier, and don't pay for a walk of their bodies.
  if (llvm::all_of(barrierNames, [&](std::string_view name) {
        return ast.Idents.find(name) == ast.Idents.end();
      }))
    return;
  std::vector<const FunctionDecl *> functions = definedFunctions(*ast.getTranslationUnitDecl());
  std::erase_if(functions, [](auto *function) { return function->isTemplated(); });
  bool isLibrary = llvm::none_of(functions, [](auto *function) { return isKernel(*function); });
  Checker checker(ast, warning);
  for (const FunctionDecl *function : functions)
    if (isLibrary || isKernel(*function))
      checker.check(*function);
}

} // namespace clc::frontend
