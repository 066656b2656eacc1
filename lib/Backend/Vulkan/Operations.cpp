// Rewrites arithmetic until all of it is what Vulkan has, and exact enough for OpenCL. What the
// library brings in for that is rewritten in turn.

#include "Backend/Vulkan/IntegerIntrinsics.h"
#include "Backend/Vulkan/Passes.h"
#include "Backend/Vulkan/Target.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

namespace clc::vulkan {
namespace {

namespace Intrinsic = llvm::Intrinsic;
using Opcode = llvm::Instruction;

constexpr std::pair<Intrinsic::ID, const char *> plainFunctions[] = {
    {Intrinsic::fabs, "GLSL.FAbs $"},           {Intrinsic::floor, "GLSL.Floor $"},
    {Intrinsic::ceil, "GLSL.Ceil $"},           {Intrinsic::trunc, "GLSL.Trunc $"},
    {Intrinsic::rint, "GLSL.RoundEven $"},      {Intrinsic::nearbyint, "GLSL.RoundEven $"},
    {Intrinsic::roundeven, "GLSL.RoundEven $"}, {Intrinsic::minnum, "GLSL.NMin $ $"},
    {Intrinsic::maxnum, "GLSL.NMax $ $"}};

bool isHalf(const llvm::Type *type) { return type->getScalarType()->isHalfTy(); }

bool isLongInteger(const llvm::Type *type, const NativeTypes &native) {
  return type->isIntOrIntVectorTy() && type->getScalarSizeInBits() > native.widest();
}

bool isBetweenFloatsAndIntegers(const llvm::Instruction &operation) {
  return llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst, llvm::FPToSIInst, llvm::FPToUIInst>(
      operation);
}

bool needsRewriting(const llvm::Instruction &operation, const NativeTypes &native) {
  auto isLong = [&](const llvm::Type *type) { return isLongInteger(type, native); };
  bool hasHalves = transforms::involves(operation, isHalf);
  if (llvm::isa<llvm::IntrinsicInst>(operation))
    return true;
  if (isBetweenFloatsAndIntegers(operation))
    return hasHalves || transforms::involves(operation, isLong) ||
           transforms::involves(operation,
                                [](llvm::Type *type) { return type->isIntOrIntVectorTy(1); });
  if (llvm::isa<llvm::FPTruncInst>(operation))
    return hasHalves;
  if (llvm::isa<llvm::FPExtInst>(operation))
    return hasHalves && (!native.half || operation.getType()->getScalarType()->isDoubleTy());
  if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst>(operation))
    return false;
  llvm::Type *type = operation.getOperand(0)->getType();
  if (const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&operation))
    return type->isIntOrIntVectorTy(1) && !comparison->isEquality();
  return (hasHalves && !native.half) ||
         (type->isIntOrIntVectorTy(1) && !operation.isBitwiseLogicOp()) ||
         operation.getOpcode() == Opcode::FDiv || operation.getOpcode() == Opcode::SRem ||
         (operation.isIntDivRem() && isLong(type));
}

class Rewriter {
public:
  Rewriter(Builder &builder, llvm::Instruction &operation)
      : builder(builder), operation(operation), type(operation.getType()),
        call(llvm::dyn_cast<llvm::IntrinsicInst>(&operation)),
        operands(call ? call->args() : operation.operands()) {
    if (llvm::isa<llvm::FPMathOperator>(operation))
      builder.setFastMathFlags(operation.getFastMathFlags());
  }

  /// Null for what no module of OpenCL gives rise to.
  llvm::Value *rewrite() {
    if (call && call->isAssumeLikeIntrinsic())
      return call;
    if (type->isVectorTy())
      return byLanes();
    if (llvm::isa<llvm::CastInst>(operation))
      return convert();
    llvm::Type *first = operands[0]->getType();
    if (testsClass())
      return library("isOfClass", type);
    if (first->isHalfTy())
      return widened(builder.getFloatTy());
    if (first->isIntegerTy(1) && !call)
      return widened(builder.getInt32Ty());
    if (first->isIntegerTy())
      return call ? expandIntegerIntrinsic(builder, *call) : divideIntegers();
    return call ? onFloats() : divideFloats();
  }

private:
  bool testsClass() const { return call && call->getIntrinsicID() == Intrinsic::is_fpclass; }

  llvm::Value *repeated(llvm::ArrayRef<llvm::Value *> inputs, llvm::Type *result) {
    if (call) {
      llvm::SmallVector<llvm::Type *> overloads;
      if (!testsClass())
        overloads.push_back(result);
      if (result->isIntegerTy() && inputs[0]->getType()->isFloatingPointTy())
        overloads.push_back(inputs[0]->getType());
      return builder.CreateIntrinsic(call->getIntrinsicID(), overloads, inputs);
    }
    llvm::Instruction *copy = operation.clone();
    copy->mutateType(result);
    for (llvm::Use &operand : copy->operands())
      operand.set(inputs[operand.getOperandNo()]);
    return builder.Insert(copy);
  }

  llvm::Value *byLanes() {
    llvm::Value *result = llvm::PoisonValue::get(type);
    for (unsigned lane = 0; lane < laneCount(type); ++lane) {
      llvm::SmallVector<llvm::Value *> inputs;
      for (llvm::Value *operand : operands)
        inputs.push_back(operand->getType()->isVectorTy()
                             ? builder.CreateExtractElement(operand, lane)
                             : operand);
      result = builder.CreateInsertElement(result, repeated(inputs, type->getScalarType()), lane);
    }
    return result;
  }

  /// A float has more than twice the digits of a half, so rounding twice does no harm.
  llvm::Value *widened(llvm::Type *wide) {
    const auto *comparison = llvm::dyn_cast<llvm::CmpInst>(&operation);
    bool keepsType = !comparison && type == operands[0]->getType();
    for (llvm::Value *&operand : operands)
      operand = wide->isFloatTy()
                    ? builder.CreateFPExt(operand, wide)
                    : builder.CreateIntCast(operand, wide, comparison && comparison->isSigned());
    llvm::Value *result = repeated(operands, keepsType ? wide : type);
    return !keepsType          ? result
           : wide->isFloatTy() ? builder.CreateFPTrunc(result, type)
                               : builder.CreateTrunc(result, type);
  }

  llvm::Value *convert() {
    llvm::Value *from = operands[0];
    llvm::Type *single = builder.getFloatTy();
    auto opcode = llvm::cast<llvm::CastInst>(operation).getOpcode();
    bool isSigned = opcode == Opcode::SIToFP || opcode == Opcode::FPToSI;
    if (opcode == Opcode::FPTrunc)
      return roundInSoftware(builder, from, type, spv::FPRoundingMode::RTE, isSigned);
    if (from->getType()->isHalfTy() && type == single)
      return callLibrary(builder, "halfToFloat", single,
                         builder.CreateBitCast(from, builder.getInt16Ty()));
    if (from->getType()->isHalfTy())
      return builder.CreateCast(opcode, builder.CreateFPExt(from, single), type);
    if (type->isHalfTy())
      return builder.CreateFPTrunc(builder.CreateCast(opcode, from, single), type);
    if (from->getType()->isIntegerTy(1))
      return builder.CreateCast(opcode, builder.CreateIntCast(from, builder.getInt32Ty(), isSigned),
                                type);
    if (type->isIntegerTy(1))
      return builder.CreateTrunc(builder.CreateCast(opcode, from, builder.getInt32Ty()), type);
    if (std::max(type->getScalarSizeInBits(), from->getType()->getScalarSizeInBits()) > 64)
      return nullptr;
    if (type->isFloatingPointTy())
      return roundInSoftware(builder, from, type, spv::FPRoundingMode::RTE, isSigned);
    return builder.CreateTrunc(library("toLong", builder.getInt64Ty()), type);
  }

  llvm::Value *library(const char *name, llvm::Type *result) {
    return callLibrary(builder,
                       name + ("_f" + llvm::Twine(operands[0]->getType()->getScalarSizeInBits())),
                       result, operands);
  }

  llvm::Value *divideIntegers() {
    llvm::Value *left = operands[0];
    llvm::Value *right = operands[1];
    // Vulkan leaves the remainder of negative numbers undefined.
    if (operation.getOpcode() == Opcode::SRem || operation.getOpcode() == Opcode::URem)
      return builder.CreateSub(left,
                               builder.CreateMul(right, operation.getOpcode() == Opcode::SRem
                                                            ? builder.CreateSDiv(left, right)
                                                            : builder.CreateUDiv(left, right)));
    if (type->getIntegerBitWidth() > 64)
      return nullptr;
    bool isSigned = operation.getOpcode() == Opcode::SDiv;
    for (llvm::Value *&operand : operands)
      operand = builder.CreateIntCast(operand, builder.getInt64Ty(), isSigned);
    return builder.CreateTrunc(callLibrary(builder, isSigned ? "divideLongs" : "divideUlongs",
                                           builder.getInt64Ty(), operands),
                               type);
  }

  llvm::Value *divideFloats() {
    // lavapipe gets a quotient wrong if it can see that one side is zero.
    bool hasZero = llvm::any_of(operands, [](llvm::Value *side) {
      return llvm::PatternMatch::match(side, llvm::PatternMatch::m_AnyZeroFP());
    });
    if (type->isDoubleTy() || hasZero ? !operation.hasAllowReassoc() : !operation.hasApproxFunc())
      return library("divideExactly", type);
    const llvm::APFloat *divisor = nullptr;
    bool isModerate =
        llvm::PatternMatch::match(operands[1], llvm::PatternMatch::m_APFloat(divisor)) &&
        ilogb(*divisor) < 126;
    return isModerate || operation.hasAllowReassoc()
               ? callSpirv(builder, "FDiv $ $", type, operands)
               : library("divideRoughly", type);
  }

  llvm::Value *saturate(bool isSigned) {
    llvm::Value *from = operands[0];
    unsigned bits = type->getIntegerBitWidth();
    double limit = std::ldexp(1.0, bits - isSigned);
    auto beyond = [&](llvm::CmpInst::Predicate side, double bound, const llvm::APInt &result,
                      llvm::Value *otherwise) {
      return builder.CreateSelect(
          builder.CreateFCmp(side, from, llvm::ConstantFP::get(from->getType(), bound)),
          builder.getInt(result), otherwise);
    };
    llvm::Value *result =
        isSigned ? builder.CreateFPToSI(from, type) : builder.CreateFPToUI(from, type);
    result = beyond(llvm::CmpInst::FCMP_OGE, limit,
                    llvm::APInt::getLowBitsSet(bits, bits - isSigned), result);
    if (isSigned)
      result = beyond(llvm::CmpInst::FCMP_OLE, -limit, llvm::APInt::getSignMask(bits), result);
    return beyond(isSigned ? llvm::CmpInst::FCMP_UNO : llvm::CmpInst::FCMP_ULE, 0,
                  llvm::APInt(bits, 0), result);
  }

  llvm::Value *copySign() {
    llvm::APInt sign = llvm::APInt::getSignMask(type->getScalarSizeInBits());
    auto bitsOf = [&](llvm::Value *value, const llvm::APInt &mask) {
      return builder.CreateAnd(builder.CreateBitCast(value, builder.getIntNTy(sign.getBitWidth())),
                               mask);
    };
    llvm::Value *size = bitsOf(operands[0], ~sign);
    return builder.CreateBitCast(builder.CreateOr(size, bitsOf(operands[1], sign)), type);
  }

  llvm::Value *onFloats() {
    Intrinsic::ID function = call->getIntrinsicID();
    for (auto [known, text] : plainFunctions)
      if (known == function)
        return callSpirv(builder, text, type, operands);
    switch (function) {
    case Intrinsic::fmuladd: {
      llvm::FastMathFlags flags = builder.getFastMathFlags();
      flags.setAllowContract();
      builder.setFastMathFlags(flags);
      return builder.CreateFAdd(builder.CreateFMul(operands[0], operands[1]), operands[2]);
    }
    case Intrinsic::fma:
      return library("nearlyFused", type);
    case Intrinsic::sqrt:
      return call->hasApproxFunc() ? callSpirv(builder, "GLSL.Sqrt $", type, operands)
                                   : library("exactRoot", type);
    case Intrinsic::copysign:
      return copySign();
    case Intrinsic::round:
      return library("round", type);
    case Intrinsic::canonicalize:
      return operands[0];
    case Intrinsic::fptosi_sat:
    case Intrinsic::fptoui_sat:
      return saturate(function == Intrinsic::fptosi_sat);
    default:
      return nullptr;
    }
  }

  Builder &builder;
  llvm::Instruction &operation;
  llvm::Type *type;
  llvm::IntrinsicInst *call;
  llvm::SmallVector<llvm::Value *> operands;
};

} // namespace

void lowerOperations(llvm::Module &module, const PassOptions &options) {
  NativeTypes native(module);
  auto isWanted = [&](const llvm::Instruction &each) { return needsRewriting(each, native); };
  bool hasFailed = false;
  auto rewrite = [&](Builder &builder, llvm::Instruction &operation) {
    llvm::Value *result = Rewriter(builder, operation).rewrite();
    if (!result && !std::exchange(hasFailed, true))
      options.reportProblem(
          *operation.getFunction(),
          "has an operation that can't be compiled to Vulkan: " +
              (llvm::isa<llvm::CallInst>(operation)
                   ? llvm::cast<llvm::CallInst>(operation).getCalledOperand()->getName()
                   : operation.getOpcodeName()));
    return result;
  };
  for (bool isFirst = true, changed = true; changed && !hasFailed; isFirst = false) {
    changed = isFirst;
    for (llvm::Function &function : module)
      while (!hasFailed && rewriteEach(function, isWanted, rewrite))
        changed = true;
    if (!changed)
      break;
    llvm::DenseSet<llvm::Function *> defined;
    for (llvm::Function &function : module)
      if (!function.isDeclaration())
        defined.insert(&function);
    linkLibrary(module, options);
    for (llvm::Function &function : module)
      if (!function.isDeclaration() && !defined.contains(&function) &&
          !function.hasFnAttribute(llvm::Attribute::NoInline))
        function.addFnAttr(llvm::Attribute::AlwaysInline);
    inlineAndTidy(module);
  }
}

} // namespace clc::vulkan
