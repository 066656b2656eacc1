#include "Stats.h"

#include "Layer/Protocol.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <map>

namespace clc::tool {

std::string summarizeBuilds(std::string_view lines) {
  std::map<std::string_view, unsigned> counts;
  unsigned builds = 0;
  std::uint64_t took = 0, saved = 0;
  for (std::string_view line : split(lines, "\n")) {
    std::vector<std::string_view> fields = split(line, " ");
    if (fields.size() != 3)
      continue;
    ++builds;
    ++counts[fields[0]];
    took += parseUnsigned(fields[1]).value_or(0);
    saved += parseUnsigned(fields[2]).value_or(0);
  }
  using namespace layer;
  constexpr double second = 1e6;
  return fmt::format(
      "clc-run: builds: {}, hits: {} ({} replayed), misses: {} ({} can't be cached), "
      "compiled: {}\n"
      "clc-run: time in builds: {:.3f} s, saved by the cache: {:.3f} s\n",
      builds, counts[cachedBuild] + counts[replayedBuild], counts[replayedBuild],
      counts[missedBuild] + counts[uncachedBuild], counts[uncachedBuild], counts[compiledBuild],
      double(took) / second, double(saved) / second);
}

} // namespace clc::tool
