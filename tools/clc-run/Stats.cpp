#include "Stats.h"

#include "Support/Diagnostics.h"

#include <fmt/core.h>

namespace clc::tool {

using enum layer::Verdict;

void Stats::add(const layer::Report &report) {
  ++counts[report.verdict];
  microseconds += report.microseconds;
  microsecondsSaved += report.microsecondsSaved;
}

unsigned Stats::count(layer::Verdict verdict) const {
  return counts.contains(verdict) ? counts.at(verdict) : 0;
}

unsigned Stats::builds() const {
  unsigned all = 0;
  for (auto [verdict, number] : counts)
    all += verdict == Foreign ? 0 : number;
  return all;
}

std::string Stats::summary() const {
  constexpr double second = 1e6;
  unsigned uncached = count(Uncached) + count(Failed);
  return fmt::format(
      "clc-run: builds: {}, hits: {} ({} replayed), misses: {} ({} can't be cached), "
      "compiled: {}\n"
      "clc-run: time in builds: {:.3f} s, saved by the cache: {:.3f} s\n",
      builds(), count(Cached) + count(Replayed), count(Replayed), count(Missed) + uncached,
      uncached, count(Compiled), double(microseconds) / second, double(microsecondsSaved) / second);
}

std::string Stats::buildTime() const {
  return fmt::format("Builds: {}, in {:.3f} ms\n", builds() + count(Foreign),
                     double(microseconds) / 1e3);
}

std::string explain(const layer::Report &report) {
  static const std::map<layer::Verdict, const char *> phrases = {
      {Cached, "was a hit, served from the cache"},
      {Replayed, "was a hit, replayed from the recording"},
      {Compiled, "was left to clc-compile"},
      {Missed, "was a miss, and is cached now"},
      {Uncached, "was a miss, and can't be cached"},
      {Failed, "was a miss, and failed in the driver, so nothing is cached"},
      {Foreign, "was left to the driver, as it has no source"}};
  return fmt::format("clc-run: {} {}{}{}\n", printable(report.subject), phrases.at(report.verdict),
                     report.reason.empty() ? "" : ": ", printable(report.reason));
}

} // namespace clc::tool
