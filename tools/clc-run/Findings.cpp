#include "Findings.h"

#include <fmt/core.h>

namespace clc::tool {
namespace {

std::string countOf(std::uint64_t count, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", count, count == 1 ? one : several);
}

std::string describeAccess(const layer::BadAccess &bad) {
  using enum bounds::Access;
  auto offset = static_cast<std::int64_t>(bad.offset);
  if (bad.access == ImageWrite)
    return fmt::format("write to '{}' with {} = {}, where the image has {}", printable(bad.object),
                       "xyz"[bad.bytes % 3], offset, bad.size);
  return fmt::format("{} of {} at offset {} of '{}', which has {}",
                     bad.access == Read    ? "read"
                     : bad.access == Write ? "write"
                                           : "atomic access",
                     countOf(bad.bytes, "byte", "bytes"), offset, printable(bad.object),
                     countOf(bad.size, "byte", "bytes"));
}

} // namespace

std::string Findings::add(const layer::Observations &seen) {
  launches += seen.launches.size();
  for (const layer::CheckedLaunch &launch : seen.launches)
    untraced[launch.kernel] = std::max(untraced[launch.kernel], launch.untracedAccesses);
  std::string text;
  for (const layer::BadAccess &bad : seen.badAccesses) {
    std::string place = fmt::format("{}:{}:{}", printable(bad.file), bad.line, bad.column);
    if (bad.workItem.size() != 3 ||
        !places.insert(place + serialize(bad.access) + bad.kernel).second)
      continue;
    if (bad.file == bounds::fileWithoutLines) {
      place = bad.file;
      lacksLines = true;
    }
    text += fmt::format("{0}: error: {1}\n{0}: note: in kernel '{2}', work-item ({3}, {4}, {5})\n",
                        place, describeAccess(bad), printable(bad.kernel), bad.workItem[0],
                        bad.workItem[1], bad.workItem[2]);
    if (!bad.sourceLine.empty())
      text += fmt::format("  {}\n", printable(bad.sourceLine));
  }
  return text;
}

Diagnostics Findings::summary() const {
  if (launches == 0)
    return {inputError({}, "nothing was checked, as no kernel with checks has run")};
  Diagnostics lines;
  for (const auto &[kernel, count] : untraced)
    if (count > 0)
      lines.push_back(note(
          {}, fmt::format("kernel '{}' has {} whose pointer can't be traced", printable(kernel),
                          countOf(count, "unchecked access", "unchecked accesses"))));
  if (lacksLines)
    lines.push_back(note({}, "to see the lines, compile the kernels with -g or --embed-source"));
  std::string extent = fmt::format("in {} of {}", countOf(launches, "launch", "launches"),
                                   countOf(untraced.size(), "kernel", "kernels"));
  lines.push_back(
      places.empty()
          ? note({}, "no bad access " + extent)
          : inputError({}, fmt::format("bad accesses at {} {}",
                                       countOf(places.size(), "place", "places"), extent)));
  return lines;
}

} // namespace clc::tool
