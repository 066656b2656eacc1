#include "Compiler/Package/Summaries.h"

#include "Compiler/Forms/Forms.h"
#include "Support/Text.h"

namespace clc {
namespace {

std::optional<std::string> unlessEmpty(const std::string &text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

BuildSummary summarize(std::uint32_t module, BuildForm form, const ModuleContents &code,
                       const BuildNeeds &needs) {
  BuildSummary summary = {.module = module, .form = formOf(form).name};
  std::string options = code.buildOptions + ' ' + code.conditionalOptions;
  summary.options = trim(options);
  if (form == SpirvForm)
    summary.spirvVersion = needs.spirvVersion;
  if (form != SourceForm)
    summary.requiredFeatures = needs.features;
  return summary;
}

} // namespace

std::vector<BuildSummary> buildsOf(const Container &container) {
  std::vector<std::vector<std::string>> features = genericFeaturesOf(container);
  std::vector<BuildSummary> all;
  for (std::uint32_t i = 0; i < container.contents.size(); ++i) {
    const ModuleContents &module = container.contents[i];
    for (const DeviceBuild &build : module.builds) {
      all.push_back(summarize(i, build.form, build.code, build.needs));
      all.back().device = unlessEmpty(build.device);
      all.back().vendor = unlessEmpty(build.vendor);
    }
    BuildNeeds generic = {.spirvVersion = container.reflection.modules[i].spirvVersion,
                          .features = std::move(features[i])};
    if (!module.lacksGeneric)
      all.push_back(summarize(i, SpirvForm, module, generic));
    if (!module.sources.empty())
      all.push_back(summarize(i, SourceForm, module, generic));
  }
  return all;
}

} // namespace clc
