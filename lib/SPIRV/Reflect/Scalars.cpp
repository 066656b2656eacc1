#include "SPIRV/Reflect/Scalars.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

constexpr std::array<NamedScalar, 12> namedScalars = {{{"bool", {}},
                                                       {"char", {OpTypeInt, 8}, Sign::Signed},
                                                       {"uchar", {OpTypeInt, 8}, Sign::Unsigned},
                                                       {"short", {OpTypeInt, 16}, Sign::Signed},
                                                       {"ushort", {OpTypeInt, 16}, Sign::Unsigned},
                                                       {"int", {OpTypeInt, 32}, Sign::Signed},
                                                       {"uint", {OpTypeInt, 32}, Sign::Unsigned},
                                                       {"long", {OpTypeInt, 64}, Sign::Signed},
                                                       {"ulong", {OpTypeInt, 64}, Sign::Unsigned},
                                                       {"half", {OpTypeFloat, 16}},
                                                       {"float", {OpTypeFloat, 32}},
                                                       {"double", {OpTypeFloat, 64}}}};

} // namespace

std::optional<ScalarType> scalarType(const Instruction &type) {
  if (type.opcode == OpTypeBool)
    return ScalarType{};
  Word width = type.operand(0);
  bool isUsual = width == 16 || width == 32 || width == 64;
  if ((type.opcode == OpTypeInt && (isUsual || width == 8)) ||
      (type.opcode == OpTypeFloat && isUsual && type.operands.size() == 1))
    return ScalarType{type.opcode, width};
  return std::nullopt;
}

const NamedScalar *findScalar(std::string_view name) {
  const auto *found = std::ranges::find(namedScalars, name, &NamedScalar::name);
  return found == namedScalars.end() ? nullptr : found;
}

std::string scalarName(ScalarType type, Sign sign) {
  for (const NamedScalar &named : namedScalars)
    if (named.type == type && (sign == Sign::Unknown || sign == named.sign))
      return std::string(named.name);
  return "?";
}

std::uint64_t constantBits(const Instruction &constant) {
  if (constant.opcode == OpConstantTrue || constant.opcode == OpSpecConstantTrue)
    return 1;
  return constant.operand<std::uint64_t>(1) << 32 | constant.operand(0);
}

} // namespace clc::spirv
