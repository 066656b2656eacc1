// Rewrites arithmetic until all of it is what Vulkan has, and exact enough for OpenCL. What the
// library brings in for that is rewritten in turn.

#include "Backend/Lift/Expansion.h"
#include "Backend/Vulkan/Passes.h"
#include "Backend/Vulkan/Target.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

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

constexpr Intrinsic::ID roundings[] = {Intrinsic::floor,     Intrinsic::ceil,
                                       Intrinsic::trunc,     Intrinsic::rint,
                                       Intrinsic::nearbyint, Intrinsic::roundeven};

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

/// Vulkan counts and reverses bits only in 32 of them.
constexpr Intrinsic::ID functionsOnWords[] = {Intrinsic::ctpop, Intrinsic::ctlz, Intrinsic::cttz,
                                              Intrinsic::bitreverse};

llvm::Value *onWords(Builder &builder, llvm::Intrinsic::ID function, llvm::Value *value) {
  llvm::Type *type = value->getType();
  llvm::Type *word = builder.getInt32Ty();
  unsigned bits = type->getIntegerBitWidth();
  unsigned count = llvm::divideCeil(bits, 32);
  llvm::Type *padded = builder.getIntNTy(32 * count);
  value = builder.CreateZExt(value, padded);
  bool reverses = function == llvm::Intrinsic::bitreverse;
  llvm::Value *result = reverses ? llvm::ConstantInt::get(padded, 0)
                                 : builder.getInt32(function == llvm::Intrinsic::ctpop ? 0 : bits);
  for (unsigned step = 0; step < count; ++step) {
    // The word that decides comes last.
    unsigned start = 32 * (function == llvm::Intrinsic::cttz ? count - 1 - step : step);
    llvm::Value *part = builder.CreateTrunc(builder.CreateLShr(value, start), word);
    auto apply = [&](const char *text) { return callSpirv(builder, text, word, part); };
    if (reverses)
      result = builder.CreateOr(result,
                                builder.CreateShl(builder.CreateZExt(apply("BitReverse $"), padded),
                                                  32 * (count - 1) - start));
    else if (function == llvm::Intrinsic::ctpop)
      result = builder.CreateAdd(apply("BitCount $"), result);
    else
      result = builder.CreateSelect(
          builder.CreateIsNull(part), result,
          function == llvm::Intrinsic::cttz
              ? builder.CreateAdd(apply("GLSL.FindILsb $"), builder.getInt32(start))
              : builder.CreateSub(builder.getInt32(bits - 1 - start), apply("GLSL.FindUMsb $")));
  }
  return builder.CreateZExtOrTrunc(
      reverses ? builder.CreateLShr(result, 32 * count - bits) : result, type);
}

class Rewriter : Expansion {
public:
  using Expansion::Expansion;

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
      return testClass();
    if (first->isHalfTy())
      return widened(builder.getFloatTy());
    if (first->isIntegerTy(1) && !call)
      return widened(builder.getInt32Ty());
    if (call && llvm::is_contained(functionsOnWords, call->getIntrinsicID()))
      return onWords(builder, call->getIntrinsicID(), operands[0]);
    if (first->isIntegerTy())
      return call ? expandIntegerIntrinsic(builder, *call) : divideIntegers();
    return call ? onFloats() : divideFloats();
  }

private:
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

  /// Without AVX-512, lavapipe takes a double from 2^24 on for whole, and rounds ties towards zero.
  /// A sum from 2^52 on has no fraction.
  llvm::Value *roundToInteger(Intrinsic::ID function) {
    builder.clearFastMathFlags();
    llvm::Value *number = operands[0];
    llvm::Value *size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, number);
    llvm::Value *whole = llvm::ConstantFP::get(type, 0x1p52);
    llvm::Value *result = builder.CreateFSub(builder.CreateFAdd(size, whole), whole);
    auto stepIf = [&](llvm::Value *isPast, double step) {
      result = builder.CreateSelect(
          isPast, builder.CreateFAdd(result, llvm::ConstantFP::get(type, step)), result);
    };
    auto withSign = [&] {
      return builder.CreateBinaryIntrinsic(Intrinsic::copysign, result, number);
    };
    if (function == Intrinsic::floor || function == Intrinsic::ceil)
      result = withSign();
    if (function == Intrinsic::ceil)
      stepIf(builder.CreateFCmpOLT(result, number), 1);
    else if (function == Intrinsic::floor || function == Intrinsic::trunc)
      stepIf(builder.CreateFCmpOGT(result, function == Intrinsic::floor ? number : size), -1);
    llvm::Value *hasFraction = builder.CreateFCmpOLT(size, whole);
    return builder.CreateSelect(hasFraction, withSign(), number);
  }

  llvm::Value *onFloats() {
    Intrinsic::ID function = call->getIntrinsicID();
    for (auto [known, text] : plainFunctions)
      if (known == function)
        return type->isDoubleTy() && llvm::is_contained(roundings, function)
                   ? roundToInteger(function)
                   : callSpirv(builder, text, type, operands);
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
};

} // namespace

void lowerOperations(llvm::Module &module, const PassOptions &options) {
  NativeTypes native(module);
  auto isWanted = [&](const llvm::Instruction &each) { return needsRewriting(each, native); };
  bool hasFailed = false;
  auto rewrite = [&](Builder &builder, llvm::Instruction &operation) {
    llvm::Value *result = Rewriter(builder, operation).rewrite();
    if (!result && !std::exchange(hasFailed, true))
      options.reportProblem(*operation.getFunction(),
                            "has an operation that can't be compiled to Vulkan: " +
                                nameOfOperation(operation));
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
