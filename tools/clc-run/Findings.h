// What --check prints.

#ifndef CLC_TOOLS_CLC_RUN_FINDINGS_H
#define CLC_TOOLS_CLC_RUN_FINDINGS_H

#include "Support/Diagnostics.h"
#include "layer/protocol/Observations.h"

#include <map>

namespace clc::tool {

class Findings {
public:
  /// Returns the report of each bad access whose place is new.
  std::string add(const layer::Observations &seen);

  /// An error if an access was bad, or if nothing was checked.
  Diagnostics summary() const;

private:
  std::set<std::string> places;
  std::map<std::string, std::uint32_t> untraced; ///< Of each kernel that has run.
  std::uint64_t launches = 0;
  bool lacksLines = false;
};

} // namespace clc::tool

#endif
