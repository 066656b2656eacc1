// From the command line that clvk gives to clspv, to our options.

#ifndef CLC_TOOLS_CLSPV_TRANSLATE_H
#define CLC_TOOLS_CLSPV_TRANSLATE_H

#include "Support/Arguments.h"

namespace clc::tool {

struct ClspvCall {
  std::vector<std::string> inputs;
  std::string output;
  /// The inputs are earlier outputs, which clvk takes for LLVM's bitcode.
  bool links = false;
  Arguments options;
};

Result<ClspvCall> translateClspvCall(const Arguments &arguments);

} // namespace clc::tool

#endif
