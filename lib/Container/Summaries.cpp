// What clc-reflect lists of a container beside its tables.

#include "Container/Container.h"

#include <set>

namespace clc {
namespace {

std::optional<std::string> unlessEmpty(const std::string &text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

BuildSummary summarize(std::uint32_t module, BuildForm form, const ModuleContents &code,
                       const BuildNeeds &needs) {
  BuildSummary summary = {.module = module, .form = formNames[form]};
  std::string options = code.buildOptions + ' ' + code.conditionalOptions;
  summary.options = trim(options);
  if (form == SpirvForm)
    summary.spirvVersion = needs.spirvVersion;
  if (form != SourceForm)
    summary.requiredFeatures = needs.features;
  return summary;
}

} // namespace

std::vector<std::vector<std::string>> genericFeaturesOf(const Container &container) {
  std::vector<std::set<std::string>> sets;
  sets.reserve(container.contents.size());
  for (const ModuleContents &module : container.contents)
    sets.emplace_back(module.otherFeatures.begin(), module.otherFeatures.end());
  for (const KernelInfo &kernel : container.reflection.kernels)
    sets.at(kernel.module).insert(kernel.requiredFeatures.begin(), kernel.requiredFeatures.end());
  std::vector<std::vector<std::string>> lists;
  lists.reserve(sets.size());
  for (const std::set<std::string> &features : sets)
    lists.emplace_back(features.begin(), features.end());
  return lists;
}

BinariesByModule binariesOf(const Container &container) {
  BinariesByModule lists;
  for (const ModuleContents &module : container.contents)
    lists.emplace_back(module.binaries);
  return lists;
}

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
