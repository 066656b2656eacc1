// What clc-reflect lists of a container beside its tables.

#include "Container/Container.h"

#include <set>

namespace clc {

std::vector<std::vector<std::string>> genericFeaturesOf(const Container &container) {
  std::vector<std::set<std::string>> sets;
  sets.reserve(container.contents.size());
  for (const ModuleContents &module : container.contents)
    sets.emplace_back(module.otherFeatures.begin(), module.otherFeatures.end());
  for (const KernelInfo &kernel : container.reflection.kernels)
    if (!container.contents.at(kernel.module).absentKernels.contains(kernel.name))
      sets[kernel.module].insert(kernel.requiredFeatures.begin(), kernel.requiredFeatures.end());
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

} // namespace clc
