// What --stats and --explain print.

#ifndef CLC_TOOLS_CLC_RUN_STATS_H
#define CLC_TOOLS_CLC_RUN_STATS_H

#include "layer/protocol/Protocol.h"

#include <map>

namespace clc::tool {

/// Sums up the reports of all of the application's processes.
class Stats {
public:
  void add(const layer::Report &report);
  unsigned count(layer::Verdict verdict) const;
  /// Of programs from source or SPIR-V, and links.
  unsigned builds() const;
  std::string summary() const;
  /// One line, for the profile.
  std::string buildTime() const;

private:
  std::map<layer::Verdict, unsigned> counts;
  std::uint64_t microseconds = 0, microsecondsSaved = 0;
};

/// One line.
std::string explain(const layer::Report &report);

} // namespace clc::tool

#endif
