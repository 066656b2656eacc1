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
  std::optional<double> timeout;
  std::uint64_t memoryLimit = CompilerSettings().memoryLimitMebibytes;

  /// Adds the options that set the members above.
  void addTo(Tool &tool);
  CompilerSettings settings() const;
};

} // namespace clc::tool

#endif
