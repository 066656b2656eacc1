#include "Backend/PTX/Targets/Targets.h"

#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::ptx {
namespace {

struct PtxTarget {
  unsigned generation, version;
};

/// None is older than 6.3, the first whose warp functions are right from Volta on.
constexpr PtxTarget ptxTargets[] = {{50, 63}, {52, 63}, {53, 63},  {60, 63}, {61, 63}, {62, 63},
                                    {70, 63}, {72, 63}, {75, 65},  {80, 70}, {86, 71}, {87, 74},
                                    {89, 78}, {90, 80}, {100, 86}, {120, 87}};

const PtxTarget &newestTargetFor(std::uint64_t generation) {
  const PtxTarget *found = ptxTargets;
  for (const PtxTarget &each : ptxTargets)
    if (each.generation <= generation)
      found = &each;
  return *found;
}

} // namespace

Result<std::vector<unsigned>> parseGenerations(std::string_view list) {
  std::vector<std::string_view> given = split(list, ",");
  std::vector<std::string> names;
  std::vector<unsigned> generations;
  for (const PtxTarget &each : ptxTargets)
    if (std::erase(given, names.emplace_back(fmt::format("sm_{}", each.generation))) > 0)
      generations.insert(generations.begin(), each.generation);
  if (!given.empty() || generations.empty())
    return usageError(fmt::format("invalid value '{}' in '{}'; the targets are {}", list,
                                  generationOption.name, join(names, ", ")));
  return generations;
}

unsigned knownGeneration(std::uint64_t generation) {
  return newestTargetFor(generation).generation;
}

unsigned ptxVersionFor(unsigned generation) { return newestTargetFor(generation).version; }

std::string optionForGeneration(unsigned generation) {
  return fmt::format("{}=sm_{}", generationOption.name, knownGeneration(generation));
}

unsigned generationIn(std::span<const std::string> options) {
  for (const PtxTarget &each : ptxTargets)
    if (std::ranges::count(options, optionForGeneration(each.generation)) > 0)
      return each.generation;
  return oldestGeneration;
}

} // namespace clc::ptx
