// The options that decide what modules link to.

#ifndef CLC_TARGET_LINKOPTIONS_H
#define CLC_TARGET_LINKOPTIONS_H

#include "Support/Diagnostics.h"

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

/// Records `argument` and returns true if it is an option of clLinkProgram.
bool takeLinkOption(std::string_view argument, LinkOptions &options);

/// Gives a usage error for options that are malformed or don't go together.
Status checkLinkOptions(const LinkOptions &options);

} // namespace clc

#endif
