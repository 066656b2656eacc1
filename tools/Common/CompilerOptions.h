// The options of the tools that hold a Compiler.

#ifndef CLC_TOOLS_COMMON_COMPILEROPTIONS_H
#define CLC_TOOLS_COMMON_COMPILEROPTIONS_H

#include "Common/Tool.h"
#include "clc-tools/compiler.hpp"

namespace clc::tool {

struct CompilerOptions {
  bool noCache = false;
  std::string cacheDirectory;
  bool verbose = false;

  /// Adds --no-cache, --cache-dir and -v, which set the members above.
  void addTo(Tool &tool);
  CompilerSettings settings() const;
};

} // namespace clc::tool

#endif
