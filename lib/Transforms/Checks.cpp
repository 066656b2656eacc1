// What no pass could give a form in SPIR-V.

#include "Transforms/Compat.h"
#include "Transforms/Passes.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace clc::transforms {
namespace {

namespace intrinsic = llvm::Intrinsic;

constexpr intrinsic::ID machineQueries[] = {intrinsic::frameaddress, intrinsic::readcyclecounter,
                                            intrinsic::returnaddress};

/// What every translator knows. lower-intrinsics has replaced all others that have a meaning here.
constexpr intrinsic::ID translatedIntrinsics[] = {
    intrinsic::ceil,      intrinsic::copysign,  intrinsic::cos,         intrinsic::ctlz,
    intrinsic::ctpop,     intrinsic::cttz,      intrinsic::dbg_declare, intrinsic::dbg_label,
    intrinsic::dbg_value, intrinsic::exp,       intrinsic::exp2,        intrinsic::fabs,
    intrinsic::floor,     intrinsic::fma,       intrinsic::fmuladd,     intrinsic::log,
    intrinsic::log10,     intrinsic::log2,      intrinsic::maximum,     intrinsic::maxnum,
    intrinsic::memcpy,    intrinsic::memmove,   intrinsic::memset,      intrinsic::minimum,
    intrinsic::minnum,    intrinsic::nearbyint, intrinsic::pow,         intrinsic::powi,
    intrinsic::rint,      intrinsic::round,     intrinsic::roundeven,   intrinsic::sin,
    intrinsic::sqrt,      intrinsic::trunc};

/// Those that the translators know wherever Clang makes them.
constexpr std::string_view newerIntrinsics[] = {"acos",   "asin",  "atan", "atan2", "cosh",
                                                "exp10",  "frexp", "is",   "ldexp", "modf",
                                                "sincos", "sinh",  "tan",  "tanh"};

std::string problemOfCall(const llvm::CallInst &call, const FeatureSet &features) {
  if (call.arg_size() > call.getFunctionType()->getNumParams() &&
      call.getCalledOperand()->getName() != "printf")
    return "calls a function with variable arguments, which OpenCL allows only of printf";
  if (intrinsic::ID id = call.getIntrinsicID()) {
    llvm::StringRef name = intrinsic::getBaseName(id).split('.').second;
    if (llvm::is_contained(machineQueries, id))
      return "asks for the stack or the cycle counter, which SPIR-V does not show";
    if (!llvm::is_contained(translatedIntrinsics, id) &&
        !llvm::is_contained(newerIntrinsics, std::string_view(name.split('.').first)))
      return "uses Clang's builtin for '" + name.str() + "', which SPIR-V does not have";
  }
  std::string_view name = builtinName(call);
  if (name.starts_with("sub_group_clustered_") &&
      !llvm::isa<llvm::ConstantInt>(call.getArgOperand(call.arg_size() - 1)))
    return "calls " + std::string(name) + " with a cluster size that is not a constant";
  if (name.starts_with("write_image") && call.arg_size() == 4)
    return "writes to a mipmap level, which has no valid form in SPIR-V";
  if (name.starts_with("atomic_fetch_") && call.getType()->isFloatingPointTy() &&
      !features.contains("cl_ext_float_atomics"))
    return "calls " + std::string(name) +
           " on a floating-point type, which needs cl_ext_float_atomics; turn it on with "
           "-cl-ext=+cl_ext_float_atomics";
  return "";
}

bool isAtomicOfOddSize(const llvm::Instruction &instruction) {
  if (!instruction.isAtomic() || llvm::isa<llvm::FenceInst>(instruction))
    return false;
  const llvm::Value *value =
      llvm::isa<llvm::LoadInst>(instruction)
          ? &instruction
          : instruction.getOperand(llvm::isa<llvm::StoreInst>(instruction) ? 0 : 1);
  return value->getType()->getScalarSizeInBits() < 32 && !value->getType()->isPointerTy();
}

/// Empty if the instruction is none of what OpenCL C lacks and Clang lets through.
std::string problemOf(const llvm::Instruction &instruction, const FeatureSet &features) {
  if (const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction))
    return problemOfCall(*call, features);
  if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      variable && variable->isArrayAllocation())
    return "calls alloca, which OpenCL does not allow";
  if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      store && store->getPointerAddressSpace() == ConstantSpace)
    return "writes to constant memory; a constructor of a constant must be constexpr";
  if (isAtomicOfOddSize(instruction))
    return "uses an atomic operation on 8 or 16 bits, which OpenCL does not have";
  return "";
}

class Checker {
public:
  explicit Checker(const PassOptions &options)
      : reportProblem(options.reportProblem), features(options.features) {}

  void check(const llvm::GlobalVariable &variable) {
    if (variable.isDeclaration() && !compat::handleTypeName(*variable.getValueType()).empty())
      reportProblem(variable,
                    "is a sampler, which can't be shared between files; define it in a header");
    if (variable.hasNUsesOrMore(1) || !variable.isDeclaration())
      checkType(variable, variable.getValueType());
  }

  void check(const llvm::Function &function) {
    checkType(function, function.getValueType());
    std::string problem;
    for (const llvm::Instruction &instruction : llvm::instructions(function)) {
      checkTypes(function, instruction);
      if (problem.empty())
        problem = problemOf(instruction, features);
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
  const FeatureSet &features;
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
