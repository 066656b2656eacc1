// What no pass could give a form in SPIR-V.

#include "Transforms/Compat.h"
#include "Transforms/Passes.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace clc::transforms {
namespace {

constexpr llvm::Intrinsic::ID machineQueries[] = {llvm::Intrinsic::frameaddress,
                                                  llvm::Intrinsic::readcyclecounter,
                                                  llvm::Intrinsic::returnaddress};

/// Empty if the instruction is none of what OpenCL C lacks and Clang lets through.
llvm::StringRef problemOf(const llvm::Instruction &instruction) {
  if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      variable && variable->isArrayAllocation())
    return "calls alloca, which OpenCL does not allow";
  if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      store && store->getPointerAddressSpace() == ConstantSpace)
    return "writes to constant memory; a constructor of a constant must be constexpr";
  if (const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      call && call->getFunctionType()->isVarArg() &&
      call->getCalledOperand()->getName() != "printf" &&
      call->arg_size() > call->getFunctionType()->getNumParams())
    return "calls a function with variable arguments, which OpenCL allows only of printf";
  if (const auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction);
      update && update->getOperation() == llvm::AtomicRMWInst::Nand)
    return "uses an atomic NAND, which SPIR-V does not have";
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
      call && llvm::is_contained(machineQueries, call->getIntrinsicID()))
    return "asks for the stack or the cycle counter, which SPIR-V does not show";
  return "";
}

class Checker {
public:
  explicit Checker(const PassOptions &options) : reportProblem(options.reportProblem) {}

  void check(const llvm::GlobalVariable &variable) {
    if (variable.isDeclaration() && !compat::handleTypeName(*variable.getValueType()).empty())
      reportProblem(variable,
                    "is a sampler, which can't be shared between files; define it in a header");
    if (variable.hasNUsesOrMore(1) || !variable.isDeclaration())
      checkType(variable, variable.getValueType());
  }

  void check(const llvm::Function &function) {
    checkType(function, function.getValueType());
    llvm::StringRef problem;
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      checkTypes(function, instruction);
      if (problem.empty())
        problem = problemOf(instruction);
    }
    if (!problem.empty())
      reportProblem(function, problem);
  }

private:
  void checkTypes(const llvm::Function &function, const llvm::User &user) {
    checkType(function, user.getType());
    if (const auto *address = llvm::dyn_cast<llvm::GEPOperator>(&user))
      checkType(function, address->getSourceElementType());
    if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&user))
      checkType(function, variable->getAllocatedType());
    for (const llvm::Value *operand : user.operands())
      if (const auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(operand))
        checkTypes(function, *expression);
  }

  void checkType(const llvm::GlobalValue &where, const llvm::Type *type) {
    const llvm::Type *culprit = findIllegal(type);
    if (!culprit)
      return;
    if (isEmptyArray(culprit))
      return reportProblem(where,
                           "uses a flexible or zero-length array, which OpenCL does not allow");
    std::string spelled;
    llvm::raw_string_ostream(spelled) << *culprit;
    reportProblem(where, "uses the type " + spelled + ", which SPIR-V does not have");
  }

  /// Also looks inside `type`. Null if all is well, or if the culprit was returned before.
  const llvm::Type *findIllegal(const llvm::Type *type) {
    if (!seen.insert(type).second)
      return nullptr;
    if (isOddInteger(type) || isOddVector(type) || isEmptyArray(type) ||
        (type->isFloatingPointTy() && !type->isHalfTy() && !type->isFloatTy() &&
         !type->isDoubleTy()))
      return type;
    for (const llvm::Type *part : type->subtypes())
      if (const llvm::Type *culprit = findIllegal(part))
        return culprit;
    return nullptr;
  }

  decltype(PassOptions::reportProblem) reportProblem;
  llvm::SmallPtrSet<const llvm::Type *, 32> seen;
};

} // namespace

void checkExpressible(llvm::Module &module, const PassOptions &options) {
  Checker checker(options);
  for (const llvm::GlobalVariable &variable : module.globals())
    checker.check(variable);
  for (const llvm::Function &function : module)
    checker.check(function);
}

} // namespace clc::transforms
