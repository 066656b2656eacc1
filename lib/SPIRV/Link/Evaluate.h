// Computes with scalar constants, as every device would.

#ifndef CLC_SPIRV_LINK_EVALUATE_H
#define CLC_SPIRV_LINK_EVALUATE_H

#include "SPIRV/Reflect/Scalars.h"

#include <span>

namespace clc::spirv {

struct Scalar {
  ScalarType type;
  std::uint64_t bits = 0; ///< Zero-extended.
};

/// The instruction that defines a constant.
Instruction makeConstant(Id result, Id type, Scalar value);

/// The result of an instruction on constants. Gives nothing where the result is undefined or may
/// differ between devices, and for instructions that it does not know.
std::optional<std::uint64_t> evaluate(spv::Op opcode, ScalarType result,
                                      std::span<const Scalar> operands);

} // namespace clc::spirv

#endif
