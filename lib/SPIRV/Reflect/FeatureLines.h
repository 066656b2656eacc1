// Where in the source a kernel comes to require a feature, for a module with line information.

#ifndef CLC_SPIRV_REFLECT_FEATURELINES_H
#define CLC_SPIRV_REFLECT_FEATURELINES_H

#include "SPIRV/Reflect/FeatureUse.h"
#include "Support/Diagnostics.h"

#include <map>

namespace clc::spirv {

class FeatureLines {
public:
  /// The module must outlive this.
  explicit FeatureLines(const Module &module);

  /// A note at the first line that uses the feature, in the kernel or else in what it calls. For an
  /// empty name, anywhere in the module. Nothing if no line does.
  std::optional<Diagnostic> explain(std::string_view kernel, const std::string &feature) const;

private:
  using Lines = std::map<std::string, const Instruction *>; ///< An OpLine for each feature.

  Lines linesOf(const Function &function, const FeatureUse &features) const;

  const Module &module;
  Index index;
  ReferenceGraph graph;
  std::unordered_map<Id, Lines> linesOfFunction;
};

} // namespace clc::spirv

#endif
