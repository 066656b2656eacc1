// What --profile prints and writes.

#ifndef CLC_TOOLS_CLC_RUN_PROFILE_H
#define CLC_TOOLS_CLC_RUN_PROFILE_H

#include "Support/Diagnostics.h"
#include "layer/protocol/Observations.h"

#include <map>

namespace clc::tool {

/// Without a trace, its memory doesn't grow with the number of commands.
class Profile {
public:
  /// An empty path means no trace.
  explicit Profile(std::string tracePath) : tracePath(std::move(tracePath)) {}

  void add(std::uint32_t process, const layer::Command &command);

  std::string table() const;
  /// In Chrome's format of trace events, which Perfetto opens.
  Status writeTrace() const;

private:
  /// All commands of one name.
  struct Row {
    std::uint64_t count = 0, time = 0, bytes = 0;
    std::map<std::uint64_t, std::uint64_t> durations; ///< How often each occurred, once rounded.
    layer::Command longest;
    bool rangeVaries = false;

    std::uint64_t median() const;
  };

  std::string tracePath;
  std::map<std::pair<bool, std::string>, Row> rows; ///< By whether it is a kernel, and its name.
  std::map<std::uint32_t, std::vector<layer::Command>> traced; ///< By process.
};

} // namespace clc::tool

#endif
