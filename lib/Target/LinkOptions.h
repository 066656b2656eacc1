// The options that decide what modules link to.

#ifndef CLC_TARGET_LINKOPTIONS_H
#define CLC_TARGET_LINKOPTIONS_H

#include "Target/TargetOptions.h"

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

struct LinkArguments {
  LinkOptions link;
  TargetOptions target;
  bool bundle = false;
  bool strip = false;
  bool dropBinaries = false;
  bool emitPtx = false;
  std::optional<std::string> tag;
};

std::span<const OptionSpec> linkOptionSpecs();

/// Reads no file. Errors are usage errors.
Result<LinkArguments> parseLinkArguments(const Arguments &arguments);

} // namespace clc

#endif
