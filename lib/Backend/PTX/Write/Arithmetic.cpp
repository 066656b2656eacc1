// The instructions on scalars of up to 64 bits. ptx-expand-operations has left no others, and none
// that compute with halves.

#include "Backend/PTX/Write/FunctionWriter.h"

#include <llvm/IR/PatternMatch.h>

namespace clc::ptx {
namespace {

using namespace llvm::PatternMatch;
using Opcode = llvm::Instruction;
namespace Intrinsic = llvm::Intrinsic;

struct IntegerInstruction {
  unsigned operation;
  llvm::StringLiteral name; ///< Up to the letter of its type.
  bool readsHighBits;
};

constexpr IntegerInstruction integerInstructions[] = {
    {Opcode::Add, "add.s", false}, {Opcode::Sub, "sub.s", false}, {Opcode::Mul, "mul.lo.s", false},
    {Opcode::And, "and.b", false}, {Opcode::Or, "or.b", false},   {Opcode::Xor, "xor.b", false},
    {Opcode::Shl, "shl.b", false}, {Opcode::LShr, "shr.u", true}, {Opcode::AShr, "shr.s", true},
    {Opcode::UDiv, "div.u", true}, {Opcode::SDiv, "div.s", true}, {Opcode::URem, "rem.u", true},
    {Opcode::SRem, "rem.s", true}};

constexpr std::pair<Intrinsic::ID, const char *> floatFunctions[] = {
    {Intrinsic::fabs, "abs"},         {Intrinsic::minnum, "min"},
    {Intrinsic::maxnum, "max"},       {Intrinsic::fma, "fma.rn"},
    {Intrinsic::fmuladd, "fma.rn"},   {Intrinsic::floor, "cvt.rmi"},
    {Intrinsic::ceil, "cvt.rpi"},     {Intrinsic::trunc, "cvt.rzi"},
    {Intrinsic::rint, "cvt.rni"},     {Intrinsic::nearbyint, "cvt.rni"},
    {Intrinsic::roundeven, "cvt.rni"}};

/// The value in whose low 32 bits, or fewer, all of a number of 64 bits is. Null if there is none.
llvm::Value *lowHalfOf(llvm::Value *number, bool isSigned) {
  llvm::Value *low = nullptr;
  if (const auto *known = llvm::dyn_cast<llvm::ConstantInt>(number))
    return (isSigned ? known->getValue().isSignedIntN(32) : known->getValue().isIntN(32)) ? number
                                                                                          : nullptr;
  if (isSigned ? match(number, m_SExt(m_Value(low))) : match(number, m_ZExt(m_Value(low))))
    return low->getType()->getIntegerBitWidth() <= 32 ? low : nullptr;
  bool isHalf =
      isSigned ? match(number, m_AShr(m_Shl(m_Value(low), m_SpecificInt(32)), m_SpecificInt(32)))
               : match(number, m_And(m_Value(low), m_SpecificInt(UINT32_MAX)));
  return isHalf ? low : nullptr;
}

/// Only floats have instructions that are just as exact as OpenCL asks.
bool mayBeRough(const llvm::Instruction &operation) {
  return operation.getType()->isFloatTy() && operation.hasApproxFunc();
}

} // namespace

std::string FunctionWriter::floatType(Shape shape) const {
  return (flushesDenormals && shape.bits == 32 ? ".ftz.f" : ".f") + std::to_string(shape.bits);
}

Part FunctionWriter::onFloats(llvm::Instruction &operation) {
  Part first = partOf(operation.getOperand(0));
  std::string type = floatType(first);
  unsigned opcode = operation.getOpcode();
  if (opcode == Opcode::FNeg)
    return code.compute(first, "neg" + type, first);
  Part second = partOf(operation.getOperand(1));
  // With a rounding, the assembler fuses nothing.
  const char *name = opcode == Opcode::FAdd        ? "add.rn"
                     : opcode == Opcode::FSub      ? "sub.rn"
                     : opcode == Opcode::FMul      ? "mul.rn"
                     : !mayBeRough(operation)      ? "div.rn"
                     : operation.hasAllowReassoc() ? "div.approx"
                                                   : "div.full";
  if (opcode == Opcode::FDiv && match(operation.getOperand(0), m_FPOne()))
    return code.compute(first, (mayBeRough(operation) ? "rcp.approx" : "rcp.rn") + type, second);
  return code.compute(first, name + type, {first, second});
}

Part FunctionWriter::onIntegers(llvm::Instruction &operation) {
  llvm::Value *left = operation.getOperand(0), *right = operation.getOperand(1);
  unsigned opcode = operation.getOpcode();
  const IntegerInstruction &row =
      *llvm::find_if(integerInstructions, [&](auto each) { return each.operation == opcode; });
  Part first = partOf(left);
  Shape shape = first;
  if (opcode == Opcode::Xor && match(right, m_AllOnes()))
    return code.compute(shape, "not" + shape.typeName(), first);
  if (shape == predicateShape)
    return code.compute(shape, row.name.drop_back() + "pred", {first, partOf(right)});
  if (shape == longShape) {
    const llvm::APInt *count = nullptr;
    if (opcode == Opcode::Mul)
      return multiply(left, right);
    if (opcode == Opcode::Shl && match(right, m_APInt(count)) && count->ult(31))
      return multiply(left, llvm::ConstantInt::get(left->getType(), 1 << count->getZExtValue()));
    if (llvm::Value *low = lowHalfOf(&operation, /*isSigned=*/true))
      return code.compute(shape, "cvt.s64.s32",
                          code.inRegister(code.moved(partOf(low), wordShape)));
  }

  Part second = partOf(right);
  // In `a + (-b >> 1)` NVIDIA's assembler would negate after the shift.
  if (bool subtracts = opcode == Opcode::Sub;
      shape.kind == Register::Word &&
      (subtracts ? first.literal == 0 : opcode == Opcode::Mul && match(right, m_AllOnes())))
    return code.compute(
        shape, "add.s32",
        {code.compute(shape, "not.b32", subtracts ? second : first), code.number(1)});
  if (shape == wordShape && second.literal) {
    unsigned known = *second.literal;
    if (opcode == Opcode::LShr)
      return code.shiftedDown(first, known);
    if (opcode == Opcode::And && (known == UINT8_MAX || known == UINT16_MAX))
      return code.extended(code.moved(first, Shape::integer(llvm::Log2_32(known + 1))),
                           /*isSigned=*/false);
    if (llvm::Value *word = nullptr; opcode == Opcode::AShr && known == 24)
      for (unsigned byte = 0; byte < 3; ++byte)
        if (match(left, m_Shl(m_Value(word), m_SpecificInt(known - 8 * byte))))
          return code.extended(
              code.moved(code.shiftedDown(partOf(word), 8 * byte), Shape::integer(8)),
              /*isSigned=*/true);
  }
  bool isSigned = row.name.back() == 's';
  if (row.readsHighBits)
    first = code.extended(first, isSigned);
  if (Opcode::isShift(opcode))
    second = code.moved(code.extended(second, /*isSigned=*/false), wordShape);
  else if (row.readsHighBits)
    second = code.extended(second, isSigned);
  Part result = code.compute(shape, row.name + llvm::Twine(shape.width()), {first, second});
  if (opcode == Opcode::LShr ||
      (opcode == Opcode::And && (first.above == Above::Zeros || second.above == Above::Zeros)))
    result.above = Above::Zeros;
  return result;
}

Part FunctionWriter::multiply(llvm::Value *left, llvm::Value *right) {
  for (bool isSigned : {false, true}) {
    llvm::Value *first = lowHalfOf(left, isSigned), *second = lowHalfOf(right, isSigned);
    auto word = [&](llvm::Value *low) {
      return code.moved(code.extended(partOf(low), isSigned), wordShape);
    };
    if (first && second)
      return code.compute(longShape, isSigned ? "mul.wide.s32" : "mul.wide.u32",
                          {word(first), word(second)});
  }
  Part first = partOf(left), second = partOf(right);
  if (second.literal && llvm::isPowerOf2_64(*second.literal))
    return code.compute(longShape, "shl.b64", {first, code.number(llvm::Log2_64(*second.literal))});
  return code.compute(longShape, "mul.lo.s64", {first, second});
}

Part FunctionWriter::compare(llvm::CmpInst &comparison) {
  // By the outcomes that satisfy it, which are the bits of LLVM's predicate.
  constexpr const char *floatTests[] = {"",    "eq",  "gt",  "ge",  "lt",  "le",  "ne", "num",
                                        "nan", "equ", "gtu", "geu", "ltu", "leu", "neu"};
  llvm::CmpInst::Predicate predicate = comparison.getPredicate();
  if (predicate == llvm::CmpInst::FCMP_FALSE || predicate == llvm::CmpInst::FCMP_TRUE)
    return code.constant(predicateShape, predicate == llvm::CmpInst::FCMP_TRUE);
  Part left = partOf(comparison.getOperand(0)), right = partOf(comparison.getOperand(1));
  if (comparison.isFPPredicate())
    return code.compute(predicateShape,
                        llvm::Twine("setp.") + floatTests[predicate] + floatType(left),
                        {left, right});
  bool isSigned = comparison.isSigned();
  left = code.extended(left, isSigned);
  return code.compute(predicateShape,
                      "setp." + llvm::CmpInst::getPredicateName(predicate).take_back(2) +
                          (comparison.isUnsigned() ? ".u" : ".s") + llvm::Twine(left.bits),
                      {left, code.extended(right, isSigned)});
}

Part FunctionWriter::convert(llvm::Instruction &cast) {
  unsigned opcode = cast.getOpcode();
  bool isSigned = opcode == Opcode::SExt || opcode == Opcode::SIToFP || opcode == Opcode::FPToSI;
  bool isFromFloat = cast.getOperand(0)->getType()->isFloatingPointTy();
  bool isToFloat = cast.getType()->isFloatingPointTy();
  Part from = partOf(cast.getOperand(0));
  Shape result = shapesOf(cast.getType())[0];
  // In a large kernel, NVIDIA's assembler may lose the conversion of a chosen 1 or 0.
  if (isToFloat && from == predicateShape)
    return choose(from, partsOf(llvm::ConstantFP::get(cast.getType(), isSigned ? -1 : 1)),
                  {code.constant(result, 0)})[0];
  if (!isFromFloat)
    from = code.extended(from, isSigned);
  Shape to = isToFloat ? result : Shape::integer(result.bits).whole();
  if (opcode == Opcode::SExt && to == from)
    return code.moved(from, result);

  auto typeOf = [&](Shape shape, bool isFloat) {
    return (isFloat ? ".f" : isSigned ? ".s" : ".u") + std::to_string(shape.bits);
  };
  const char *rounding = opcode == Opcode::SExt || opcode == Opcode::FPExt ? ""
                         : isToFloat                                       ? ".rn"
                                                                           : ".rzi";
  bool flushes = flushesDenormals && isFromFloat && from.bits > 16 && to.bits > 16 &&
                 (from.kind == Register::Float || to.kind == Register::Float);
  return code.moved(code.compute(to,
                                 llvm::Twine("cvt") + rounding + (flushes ? ".ftz" : "") +
                                     typeOf(to, isToFloat) + typeOf(from, isFromFloat),
                                 code.inRegister(from)),
                    result);
}

Parts FunctionWriter::intrinsic(llvm::IntrinsicInst &call) {
  if (call.isAssumeLikeIntrinsic())
    return code.regroup({}, shapesOf(call.getType()));
  Intrinsic::ID function = call.getIntrinsicID();
  if (!isInstruction(call))
    return callNvvm(call);
  Parts operands;
  for (llvm::Value *operand : call.args())
    if (operand->getType() == call.getType())
      operands.push_back(partOf(operand));
  Part first = operands.front();
  Shape shape = first;
  std::string width = std::to_string(shape.width());
  for (auto [known, name] : floatFunctions)
    if (known == function && llvm::StringRef(name).contains("cvt"))
      return {
          code.compute(shape, name + floatType(shape) + shape.typeName(), code.inRegister(first))};
    else if (known == function)
      return {code.compute(shape, name + floatType(shape), operands)};
  if (const auto *extreme = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call))
    return {
        code.compute(shape,
                     llvm::Twine(llvm::ICmpInst::isLT(extreme->getPredicate()) ? "min." : "max.") +
                         (extreme->isSigned() ? "s" : "u") + width,
                     {code.extended(first, extreme->isSigned()),
                      code.extended(operands[1], extreme->isSigned())})};

  Part spare = code.number(shape.width() - shape.bits);
  switch (function) {
  case Intrinsic::sqrt:
    return {code.compute(shape, (mayBeRough(call) ? "sqrt.approx" : "sqrt.rn") + floatType(shape),
                         first)};
  case Intrinsic::copysign:
    return {code.compute(shape, "copysign" + shape.typeName(), {operands[1], first})};
  case Intrinsic::abs:
    // NVIDIA's assembler takes its own abs never to overflow, so the lowest number turns positive.
    first = code.extended(first, /*isSigned=*/true);
    return {code.compute(
        shape, "min.u" + width,
        {code.compute(shape, "sub.s" + width, {code.constant(shape, 0), first}), first})};
  case Intrinsic::bitreverse:
    return {code.shiftedDown(code.compute(shape, "brev.b" + width, first), *spare.literal)};
  default:
    Part count =
        code.compute(wordShape, (function == Intrinsic::ctpop ? "popc.b" : "clz.b") + width,
                     code.extended(first, /*isSigned=*/false));
    if (function == Intrinsic::ctlz && spare.literal != 0)
      count = code.compute(wordShape, "sub.s32", {count, spare});
    return {code.moved(count, shape)};
  }
}

} // namespace clc::ptx
