// The options that decide what modules link to.

#ifndef CLC_TARGET_LINKOPTIONS_H
#define CLC_TARGET_LINKOPTIONS_H

#include "Support/Diagnostics.h"
#include "Target/Target.h"

namespace clc {

struct LinkOptions {
  bool createLibrary = false;
  /// Lets the math options of a later link change the library's code.
  bool enableLinkOptions = false;
  /// The other options of clLinkProgram, as the specification spells them: "-cl-finite-math-only".
  std::vector<std::string> mathFlags;
  /// Constants to freeze, each "NAME=VALUE" or "ID=VALUE". The last value for a constant wins.
  std::vector<std::string> specConstants;
};

} // namespace clc

#endif
