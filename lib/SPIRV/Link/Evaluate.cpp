#include "SPIRV/Link/Evaluate.h"

#include "Reflection/Half.h"

#include <bit>
#include <cmath>

namespace clc::spirv {
namespace {

using enum spv::Op;
using Bits = std::optional<std::uint64_t>;

std::int64_t asSigned(Scalar value) {
  unsigned unused = 64 - value.type.width;
  return static_cast<std::int64_t>(value.bits << unused) >> unused;
}

/// Devices may flush subnormal numbers, and need not have infinity or NaN.
template <typename Float>
bool isPortable(Float value) {
  return value == 0 || std::isnormal(value);
}

/// Nothing unless it is a portable floating-point number.
std::optional<double> asDouble(Scalar value) {
  if (value.type.width == 16) {
    double number = halfValue(value.bits);
    bool isSubnormal = number != 0 && std::abs(number) < smallestNormalHalf;
    return isPortable(number) && !isSubnormal ? std::optional(number) : std::nullopt;
  }
  if (value.type.width == 32) {
    auto number = std::bit_cast<float>(static_cast<std::uint32_t>(value.bits));
    return isPortable(number) ? std::optional<double>(number) : std::nullopt;
  }
  auto number = std::bit_cast<double>(value.bits);
  return isPortable(number) ? std::optional(number) : std::nullopt;
}

/// Rounds once, to the nearest.
template <typename Number>
Bits floatBits(Number value, ScalarType type) {
  if (type.width == 32 && isPortable(static_cast<float>(value)))
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  if (type.width == 64 && isPortable(static_cast<double>(value)))
    return std::bit_cast<std::uint64_t>(static_cast<double>(value));
  return std::nullopt;
}

Bits evaluateFloat(spv::Op opcode, ScalarType result, double a) {
  double whole = std::trunc(a);
  double range = std::ldexp(1, static_cast<int>(result.width));
  switch (opcode) {
  case OpFNegate:
    return floatBits(-a, result);
  case OpFConvert:
    return floatBits(a, result);
  case OpConvertFToU:
    return whole >= 0 && whole < range ? Bits(static_cast<std::uint64_t>(whole)) : std::nullopt;
  case OpConvertFToS:
    return std::abs(whole) < range / 2 ? Bits(static_cast<std::int64_t>(whole)) : std::nullopt;
  default:
    return std::nullopt;
  }
}

/// A double has bits enough that rounding its result again gives the right float.
Bits evaluateFloat(spv::Op opcode, ScalarType result, double a, double b) {
  switch (opcode) {
  case OpFAdd:
    return floatBits(a + b, result);
  case OpFSub:
    return floatBits(a - b, result);
  case OpFMul:
    return floatBits(a * b, result);
  case OpFDiv:
    return b == 0 ? std::nullopt : floatBits(a / b, result);
  case OpFOrdEqual:
  case OpFUnordEqual:
    return a == b;
  case OpFOrdNotEqual:
  case OpFUnordNotEqual:
    return a != b;
  case OpFOrdLessThan:
  case OpFUnordLessThan:
    return a < b;
  case OpFOrdGreaterThan:
  case OpFUnordGreaterThan:
    return a > b;
  case OpFOrdLessThanEqual:
  case OpFUnordLessThanEqual:
    return a <= b;
  case OpFOrdGreaterThanEqual:
  case OpFUnordGreaterThanEqual:
    return a >= b;
  default:
    return std::nullopt;
  }
}

Bits evaluateInteger(spv::Op opcode, ScalarType result, Scalar a) {
  switch (opcode) {
  case OpSNegate:
    return -a.bits;
  case OpNot:
  case OpLogicalNot:
    return ~a.bits;
  case OpUConvert:
    return a.bits;
  case OpSConvert:
    return asSigned(a);
  case OpConvertUToF:
    return floatBits(a.bits, result);
  case OpConvertSToF:
    return floatBits(asSigned(a), result);
  default:
    return std::nullopt;
  }
}

Bits compareIntegers(spv::Op opcode, Scalar a, Scalar b) {
  switch (opcode) {
  case OpIEqual:
  case OpLogicalEqual:
    return a.bits == b.bits;
  case OpINotEqual:
  case OpLogicalNotEqual:
    return a.bits != b.bits;
  case OpULessThan:
    return a.bits < b.bits;
  case OpULessThanEqual:
    return a.bits <= b.bits;
  case OpUGreaterThan:
    return a.bits > b.bits;
  case OpUGreaterThanEqual:
    return a.bits >= b.bits;
  case OpSLessThan:
    return asSigned(a) < asSigned(b);
  case OpSLessThanEqual:
    return asSigned(a) <= asSigned(b);
  case OpSGreaterThan:
    return asSigned(a) > asSigned(b);
  case OpSGreaterThanEqual:
    return asSigned(a) >= asSigned(b);
  default:
    return std::nullopt;
  }
}

Bits evaluateInteger(spv::Op opcode, Scalar a, Scalar b) {
  bool canShift = b.bits < a.type.width;
  bool overflows = a.bits == a.type.mask() / 2 + 1 && asSigned(b) == -1;
  bool canDivideSigned = b.bits != 0 && !overflows;
  switch (opcode) {
  case OpIAdd:
    return a.bits + b.bits;
  case OpISub:
    return a.bits - b.bits;
  case OpIMul:
    return a.bits * b.bits;
  case OpUDiv:
    return b.bits != 0 ? Bits(a.bits / b.bits) : std::nullopt;
  case OpUMod:
    return b.bits != 0 ? Bits(a.bits % b.bits) : std::nullopt;
  case OpSDiv:
    return canDivideSigned ? Bits(asSigned(a) / asSigned(b)) : std::nullopt;
  case OpSRem:
    return canDivideSigned ? Bits(asSigned(a) % asSigned(b)) : std::nullopt;
  case OpShiftLeftLogical:
    return canShift ? Bits(a.bits << b.bits) : std::nullopt;
  case OpShiftRightLogical:
    return canShift ? Bits(a.bits >> b.bits) : std::nullopt;
  case OpShiftRightArithmetic:
    return canShift ? Bits(asSigned(a) >> b.bits) : std::nullopt;
  case OpBitwiseAnd:
  case OpLogicalAnd:
    return a.bits & b.bits;
  case OpBitwiseOr:
  case OpLogicalOr:
    return a.bits | b.bits;
  case OpBitwiseXor:
    return a.bits ^ b.bits;
  default:
    return compareIntegers(opcode, a, b);
  }
}

Bits evaluateUnmasked(spv::Op opcode, ScalarType result, std::span<const Scalar> operands) {
  if (operands.empty() || operands.size() > 2)
    return std::nullopt;
  Scalar a = operands.front();
  Scalar b = operands.back();
  if (opcode == OpBitcast || opcode == OpCopyObject)
    return a.bits;
  if (a.type.kind != OpTypeFloat)
    return operands.size() == 1 ? evaluateInteger(opcode, result, a)
                                : evaluateInteger(opcode, a, b);
  std::optional<double> x = asDouble(a);
  std::optional<double> y = asDouble(b);
  if (!x || !y)
    return std::nullopt;
  return operands.size() == 1 ? evaluateFloat(opcode, result, *x)
                              : evaluateFloat(opcode, result, *x, *y);
}

} // namespace

Instruction makeConstant(Id result, Id type, Scalar value) {
  if (value.type.kind == OpTypeBool)
    return {value.bits ? OpConstantTrue : OpConstantFalse, type, result};
  Instruction constant{OpConstant, type, result, {literal(value.bits)}};
  if (value.type.width > 32)
    constant.operands.push_back(literal(value.bits >> 32));
  return constant;
}

Bits evaluate(spv::Op opcode, ScalarType result, std::span<const Scalar> operands) {
  Bits bits = evaluateUnmasked(opcode, result, operands);
  return bits ? Bits(*bits & result.mask()) : std::nullopt;
}

} // namespace clc::spirv
