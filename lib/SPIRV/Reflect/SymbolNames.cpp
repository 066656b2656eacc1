#include "SPIRV/Reflect/SymbolNames.h"

#include <algorithm>

namespace clc::spirv {

std::optional<std::string> symbolName(Id id, const Index &index) {
  auto linkage = index.linkage(id);
  return linkage ? linkage->name : index.name(id);
}

void sortUnique(std::vector<std::string> &names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

} // namespace clc::spirv
