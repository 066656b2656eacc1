// Which files a command line makes from which.

#ifndef CLC_TOOLS_CLC_COMPILE_PLAN_H
#define CLC_TOOLS_CLC_COMPILE_PLAN_H

#include "Compiler/Compile/CompileArguments.h"
#include "Depfile.h"

namespace clc::tool {

struct OutputOptions {
  std::optional<std::string> file;
  std::optional<std::string> directory;
  DepfileOptions depfile;
};

/// One call of the compiler. An empty path stands for a file that is not wanted.
struct Task {
  std::vector<std::string> sources;
  std::string output;
  std::string depfile;
  std::string target; ///< What the depfile says is made.
};

/// No two tasks write the same file.
Result<std::vector<Task>> planTasks(const std::vector<std::string> &sources,
                                    const CompileArguments &arguments,
                                    const OutputOptions &options);

} // namespace clc::tool

#endif
