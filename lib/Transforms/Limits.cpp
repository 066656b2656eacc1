// The universal limits of SPIR-V, which docs/limits.md lists.

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

struct Limit {
  std::size_t most;
  const char *what;
};

constexpr Limit parameters = {255, "parameters"};
constexpr Limit cases = {16383, "cases in one switch"};
constexpr Limit fields = {16383, "fields in one struct"};
constexpr Limit nesting = {255, "levels of nested structs"};
constexpr Limit globals = {65535, "variables and strings before it at program scope"};
constexpr Limit locals = {524287, "variables"};
constexpr Limit characters = {65535, "characters in its name"};
constexpr Limit joins = {32766, "jumps to one label"};

class LimitChecker {
public:
  explicit LimitChecker(const PassOptions &options) : options(options) {}

  void check(const llvm::Function &function) {
    require(function, function.arg_size(), parameters);
    checkSymbol(function);
    std::size_t variables = 0;
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      if (const auto *choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
        require(function, choice->getNumCases(), cases);
      else if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
        require(function, phi->getNumIncomingValues(), joins);
      else if (const auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
        checkType(function, address->getSourceElementType());
      else if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        checkType(function, variable->getAllocatedType());
      checkType(function, instruction.getType());
      variables += llvm::isa<llvm::AllocaInst>(instruction) ? 1 : 0;
    }
    require(function, variables, locals);
  }

  void check(const llvm::GlobalVariable &variable) {
    // The builtin variables that the translator adds count too.
    constexpr std::size_t mostBuiltins = 32;
    require(variable, variablesSeen++, {globals.most - mostBuiltins, globals.what});
    checkSymbol(variable);
  }

private:
  /// Only the first excess is reported, as the others mostly repeat it.
  void require(const llvm::GlobalValue &where, std::size_t count, const Limit &limit) {
    if (count > limit.most && !std::exchange(hasReported, true))
      options.reportProblem(where, "has " + llvm::Twine(count) + " " + limit.what +
                                       "; the limit in SPIR-V is " + llvm::Twine(limit.most));
  }

  void checkSymbol(const llvm::GlobalValue &symbol) {
    require(symbol, symbol.getName().size(), characters);
    checkType(symbol, symbol.getValueType());
  }

  /// Returns how deeply structs nest in the type.
  std::size_t checkType(const llvm::GlobalValue &where, const llvm::Type *type) {
    if (type->getNumContainedTypes() == 0)
      return 0;
    if (auto [known, isNew] = depths.try_emplace(type, 0); !isNew)
      return known->second;
    std::size_t depth = 0;
    for (const llvm::Type *part : type->subtypes())
      depth = std::max(depth, checkType(where, part));
    if (type->isStructTy()) {
      require(where, type->getStructNumElements(), fields);
      require(where, ++depth, nesting);
    }
    return depths[type] = type->isAggregateType() ? depth : 0;
  }

  const PassOptions &options;
  llvm::DenseMap<const llvm::Type *, std::size_t> depths;
  std::size_t variablesSeen = 0;
  bool hasReported = false;
};

} // namespace

void checkLimits(llvm::Module &module, const PassOptions &options) {
  LimitChecker checker(options);
  for (const llvm::GlobalVariable &variable : module.globals())
    checker.check(variable);
  for (const llvm::Function &function : module)
    checker.check(function);
}

} // namespace clc::transforms
