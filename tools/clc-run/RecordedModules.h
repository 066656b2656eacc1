// Makes a module of each build that is recorded: its SPIR-V and tables, for clc-reflect, and if the
// user wants it, the source from which clc-bake can repeat the build.

#ifndef CLC_TOOLS_CLC_RUN_RECORDEDMODULES_H
#define CLC_TOOLS_CLC_RUN_RECORDEDMODULES_H

#include "Compiler/Package/Pack.h"
#include "Support/Arguments.h"
#include "clc-tools/compiler.hpp"
#include "layer/protocol/Protocol.h"

namespace clc::tool {

class RecordedModules {
public:
  /// `folder` takes temporary files.
  RecordedModules(bool embedsSource, std::string folder)
      : embedsSource(embedsSource), folder(std::move(folder)) {}

  /// Call it in the build's working directory, while its headers are there. An error says what
  /// the module lacks.
  Status add(const layer::RecordedBuild &build);

  /// Null if there is none.
  const PackModule *find(const std::string &name) const;

private:
  Result<CompileOutput> compile(const layer::Order &order, const Arguments &options);
  Result<std::string> compileSomehow(const layer::RecordedBuild &build, Arguments &options);
  Result<std::vector<SourceUnit>> sourceOf(const layer::Order &order, Arguments options,
                                           const std::string &container);
  Result<std::string> link(const layer::Order &order);
  Result<std::vector<SourceUnit>> sourcesOfLink(const layer::Order &order) const;

  struct Made {
    std::string container; ///< Empty if our compiler refuses the program.
    PackModule module;
  };

  bool embedsSource;
  std::string folder;
  Compiler compiler{{.useCache = false}}; ///< The cache would keep the source.
  std::map<std::string, Made> made;
};

} // namespace clc::tool

#endif
