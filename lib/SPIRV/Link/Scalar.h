// Scalar constants as bit patterns: reading them from text, and computing with them.

#ifndef CLC_SPIRV_LINK_SCALAR_H
#define CLC_SPIRV_LINK_SCALAR_H

#include "SPIRV/Module.h"

#include <span>

namespace clc::spirv {

struct ScalarType {
  spv::Op kind = spv::Op::OpTypeBool; ///< OpTypeBool, OpTypeInt or OpTypeFloat.
  unsigned width = 1;                 ///< In bits.

  bool operator==(const ScalarType &) const = default;
  std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - width); }
};

struct Scalar {
  ScalarType type;
  std::uint64_t bits = 0; ///< Zero-extended.
};

/// Nothing unless `type` defines one of OpenCL C's scalar types.
std::optional<ScalarType> scalarType(const Instruction &type);

/// The value of a scalar constant, or the default of a specialization constant.
std::uint64_t constantBits(const Instruction &constant);

/// The instruction that defines a constant.
Instruction makeConstant(Id result, Id type, Scalar value);

enum class Sign { Unknown, Signed, Unsigned };

/// Reads a literal as C writes it, or true, false, inf or nan. Gives nothing if the text is not
/// such a literal or the value does not fit. A floating-point value is rounded to the nearest.
std::optional<std::uint64_t> parseScalar(std::string_view text, ScalarType type, Sign sign);

/// What parseScalar takes, for messages: "an integer from -128 to 127".
std::string describeRange(ScalarType type, Sign sign);

/// The result of an instruction on constants. Gives nothing where the result is undefined or may
/// differ between devices, and for instructions that it does not know.
std::optional<std::uint64_t> evaluate(spv::Op opcode, ScalarType result,
                                      std::span<const Scalar> operands);

} // namespace clc::spirv

#endif
