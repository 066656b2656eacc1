#include "Frontend/Restrictions.h"

#include "Frontend/SourceProgram.h"
#include "Frontend/Symbols.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

class CallChecker {
public:
  explicit CallChecker(const SourceProgram &source) : source(source) {}

  /// A depth-first search, in which a call of a function still being visited closes a cycle.
  void visit(const llvm::Function &function) {
    if (!isBeingVisited.try_emplace(&function, true).second)
      return;
    for (const llvm::Function *callee : checkedCallees(function)) {
      if (isBeingVisited.lookup(callee))
        source.error(source.placeOfUse(*callee, function),
                     "recursive call of '" + source.nameOf(*callee) +
                         "': OpenCL does not allow recursion");
      else
        visit(*callee);
    }
    isBeingVisited[&function] = false;
  }

private:
  llvm::SmallSetVector<const llvm::Function *, 8> checkedCallees(const llvm::Function &function) {
    llvm::SmallSetVector<const llvm::Function *, 8> callees;
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (llvm::isa<llvm::IndirectBrInst>(instruction))
        source.error(source.placeOf(function), "OpenCL does not allow computed goto");
      if (!call)
        continue;
      const auto *callee =
          llvm::dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCasts());
      if (call->isInlineAsm())
        source.error(placeOfAssembly(*call), "inline assembly can't be compiled to SPIR-V");
      else if (!callee)
        source.error(source.placeOf(function),
                     "'" + source.nameOf(function) +
                         "' calls through a function pointer, which OpenCL does not allow");
      else if (!callee->isDeclaration())
        callees.insert(callee);
    }
    return callees;
  }

  clang::SourceLocation placeOfAssembly(const llvm::CallBase &call) const {
    const llvm::MDNode *place = call.getMetadata("srcloc");
    if (!place)
      return source.placeOf(*call.getFunction());
    return clang::SourceLocation::getFromRawEncoding(
        llvm::mdconst::extract<llvm::ConstantInt>(place->getOperand(0))->getZExtValue());
  }

  const SourceProgram &source;
  llvm::DenseMap<const llvm::Function *, bool> isBeingVisited;
};

/// A function or variable that refers to `value`, or null.
const llvm::GlobalValue *anyUser(const llvm::Value &value) {
  for (const llvm::User *user : value.users()) {
    if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(user))
      return instruction->getFunction();
    if (const auto *symbol = llvm::dyn_cast<llvm::GlobalValue>(user))
      return symbol;
    if (const llvm::GlobalValue *symbol = anyUser(*user))
      return symbol;
  }
  return nullptr;
}

} // namespace

void checkRestrictions(const llvm::Module &module, const SourceProgram &source) {
  CallChecker checker(source);
  for (const llvm::Function &function : module)
    checker.visit(function);
}

void checkNoImports(const llvm::Module &module, const SourceProgram &source) {
  for (const llvm::GlobalObject &symbol : module.global_objects()) {
    const llvm::GlobalValue *user = isImport(symbol, source) ? anyUser(symbol) : nullptr;
    if (user)
      source.error(source.placeOfUse(symbol, *user), "undefined symbol '" + source.nameOf(symbol) +
                                                         "', used by '" + source.nameOf(*user) +
                                                         "'");
  }
}

} // namespace clc::frontend
