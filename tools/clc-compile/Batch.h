// Running tasks: reading their sources, and writing their outputs and diagnostics in order.

#ifndef CLC_TOOLS_CLC_COMPILE_BATCH_H
#define CLC_TOOLS_CLC_COMPILE_BATCH_H

#include "Plan.h"
#include "clc-tools/compiler.hpp"

namespace clc::tool {

constexpr std::string_view toolName = "clc-compile";

struct Batch {
  std::vector<Task> tasks;
  Arguments options;
  std::vector<Input> headers;
  std::vector<std::string> headerPaths;
  DepfileOptions depfile;
};

/// One task that fails doesn't stop the others. With several, their diagnostics are printed here,
/// and the result only counts the failures.
Status runBatch(const Batch &batch, const CompilerSettings &settings);

} // namespace clc::tool

#endif
