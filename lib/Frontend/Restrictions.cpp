#include "Frontend/Restrictions.h"

#include "Frontend/LibraryCalls.h"
#include "Frontend/SourceProgram.h"
#include "Frontend/Symbols.h"
#include "Support/DepthFirst.h"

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

  /// The definitions that it calls. It reports the calls that can't be followed.
  std::vector<const llvm::Function *> checkedCallees(const llvm::Function &function) {
    llvm::SetVector<const llvm::Function *> callees;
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
      else if (isOfCLibrary(*callee, source) && refused.insert(callee).second)
        source.error(source.placeOfUse(*callee, function),
                     "this calls '" + callee->getName() +
                         "' of the C library, which no driver has");
    }
    return {callees.begin(), callees.end()};
  }

private:
  clang::SourceLocation placeOfAssembly(const llvm::CallBase &call) const {
    const llvm::MDNode *place = call.getMetadata("srcloc");
    if (!place)
      return source.placeOf(*call.getFunction());
    return clang::SourceLocation::getFromRawEncoding(
        llvm::mdconst::extract<llvm::ConstantInt>(place->getOperand(0))->getZExtValue());
  }

  const SourceProgram &source;
  llvm::SmallPtrSet<const llvm::Function *, 4> refused;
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
  DepthFirst<const llvm::Function *> search(
      [&](const llvm::Function *function) { return checker.checkedCallees(*function); });
  search.onCycle = [&](std::span<const llvm::Function *const> cycle) {
    source.error(source.placeOfUse(*cycle.front(), *cycle.back()),
                 "recursive call of '" + source.nameOf(*cycle.front()) +
                     "': OpenCL does not allow recursion");
  };
  for (const llvm::Function &function : module)
    search.searchFrom(&function);

  // Clang refuses virtual functions, but not the other reason for a table of this name.
  for (const llvm::GlobalVariable &table : module.globals())
    if (const llvm::GlobalValue *user =
            std::string_view(table.getName()).starts_with("_ZTV") ? anyUser(table) : nullptr)
      return source.error(source.placeOf(*user), "a class with a virtual base is made here, which "
                                                 "C++ for OpenCL does not allow");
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
