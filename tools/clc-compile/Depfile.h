// Dependencies as a Make rule, which Ninja reads too.

#ifndef CLC_TOOLS_CLC_COMPILE_DEPFILE_H
#define CLC_TOOLS_CLC_COMPILE_DEPFILE_H

#include "Support/Diagnostics.h"

namespace clc::tool {

struct DepfileOptions {
  bool enabled = false;
  std::string path;
  std::vector<std::string> targets; ///< Written as they are, as by GCC.
  std::vector<std::string> targetsToEscape;
  bool phonyTargets = false;
};

/// `output` is the target unless the options name others.
Result<std::string> makeDepfile(const DepfileOptions &options, const std::string &output,
                                const std::vector<std::string> &sources,
                                const std::vector<std::string> &headers);

} // namespace clc::tool

#endif
