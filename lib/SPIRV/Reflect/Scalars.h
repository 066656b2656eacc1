// OpenCL C's scalar types, as SPIR-V defines them and by name.

#ifndef CLC_SPIRV_REFLECT_SCALARS_H
#define CLC_SPIRV_REFLECT_SCALARS_H

#include "SPIRV/Module.h"

namespace clc::spirv {

struct ScalarType {
  spv::Op kind = spv::Op::OpTypeBool; ///< OpTypeBool, OpTypeInt or OpTypeFloat.
  unsigned width = 1;                 ///< In bits.

  bool operator==(const ScalarType &) const = default;
  std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - width); }
};

/// The integer types of an OpenCL module have none; only a description tells it.
enum class Sign { Unknown, Signed, Unsigned };

struct NamedScalar {
  std::string_view name;
  ScalarType type;
  Sign sign = Sign::Unknown;
};

/// Nothing unless `type` defines one of OpenCL C's scalar types.
std::optional<ScalarType> scalarType(const Instruction &type);

/// Null unless `name` is such a type's.
const NamedScalar *findScalar(std::string_view name);

/// An integer of unknown sign gets the signed name.
std::string scalarName(ScalarType type, Sign sign = Sign::Unknown);

/// The value of a scalar constant, or the default of a specialization constant.
std::uint64_t constantBits(const Instruction &constant);

} // namespace clc::spirv

#endif
