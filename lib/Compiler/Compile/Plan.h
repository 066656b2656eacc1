// Which jobs a compile request comes to.

#ifndef CLC_COMPILER_COMPILE_PLAN_H
#define CLC_COMPILER_COMPILE_PLAN_H

#include "Compiler/Compile/CompileArguments.h"
#include "Compiler/Session.h"
#include "Container/Container.h"

namespace clc {

/// One build of one variant.
struct PlannedBuild {
  std::string variant;
  std::optional<DeviceBuild> forDevice; ///< Still without code. Empty for the generic build.
  const Device *device = nullptr;       ///< Of --for, or else of --device.
  std::string deviceFile;               ///< Empty if none was read.
  bool hasFallback = false;             ///< The next build is the source for the same device.
  std::vector<Job> jobs;                ///< One for each source.
  unsigned generation = 0;              ///< One of generationsFor.
};

/// By variant; within that the generic build, and then those of --for in order. `arguments` are the
/// request's options.
Result<std::vector<PlannedBuild>> planBuilds(Session &session, const CompileRequest &request,
                                             const CompileArguments &arguments);

} // namespace clc

#endif
