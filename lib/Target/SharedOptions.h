// The options that compiling and linking both take, besides those that choose a target.

#ifndef CLC_TARGET_SHAREDOPTIONS_H
#define CLC_TARGET_SHAREDOPTIONS_H

#include "Support/Arguments.h"

namespace clc {

inline constexpr OptionSpec stripOption = {"--strip", "",
                                           "Drop names and debug information from the module"};
inline constexpr OptionSpec tagOption = {"--tag", "TEXT", "Store a label in the container"};
inline constexpr OptionSpec optionsOption = {"--options", "STRING",
                                             "Options in one string, as the OpenCL API takes them"};

inline constexpr OptionSpec denormsAreZeroOption = {"-cl-denorms-are-zero", "",
                                                    "Allow denormals to be flushed to zero"};
inline constexpr OptionSpec exactDivisionOption = {"-cl-fp32-correctly-rounded-divide-sqrt", "",
                                                   "Round float division and sqrt correctly"};
inline constexpr OptionSpec noSignedZerosOption = {"-cl-no-signed-zeros", "",
                                                   "Ignore the sign of zero"};
inline constexpr OptionSpec unsafeMathOption = {"-cl-unsafe-math-optimizations", "",
                                                "Allow results that break IEEE 754"};
inline constexpr OptionSpec finiteMathOption = {"-cl-finite-math-only", "",
                                                "Assume that there is no NaN or infinity"};
inline constexpr OptionSpec fastMathOption = {
    "-cl-fast-relaxed-math", "", "Unsafe and finite math, and less accurate functions"};
inline constexpr OptionSpec noSubGroupProgressOption = {
    "-cl-no-subgroup-ifp", "", "Sub-groups need not progress independently"};

} // namespace clc

#endif
