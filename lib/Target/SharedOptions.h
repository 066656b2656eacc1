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

inline constexpr OptionSpec noSubGroupProgressOption = {
    "-cl-no-subgroup-ifp", "", "Sub-groups need not progress independently"};

} // namespace clc

#endif
