// The one table of the options that decide a program's arithmetic.

#ifndef CLC_TARGET_MATHOPTIONS_H
#define CLC_TARGET_MATHOPTIONS_H

#include "Support/Arguments.h"

#include <spirv/unified1/spirv.hpp11>

namespace clc {

struct MathOption {
  OptionSpec spec;
  bool isForClang = false; ///< It changes what Clang generates.
  bool isForLink = false;  ///< clc-link takes it too.
  /// What a link with it allows each operation.
  spv::FPFastMathModeMask allows = spv::FPFastMathModeMask::MaskNone;
};

inline constexpr std::string_view exactDivisionOption = "-cl-fp32-correctly-rounded-divide-sqrt";
inline constexpr std::string_view madOption = "-cl-mad-enable";
inline constexpr std::string_view noSignedZerosOption = "-cl-no-signed-zeros";
inline constexpr std::string_view unsafeMathOption = "-cl-unsafe-math-optimizations";
inline constexpr std::string_view fastMathOption = "-cl-fast-relaxed-math";

/// In the order of the help.
std::span<const MathOption> allMathOptions();

/// Null for any other option.
const MathOption *findMathOption(std::string_view name);

} // namespace clc

#endif
