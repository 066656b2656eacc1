// What clc-run and the layer tell each other. docs/run.md describes the variables.

#ifndef CLC_LAYER_PROTOCOL_H
#define CLC_LAYER_PROTOCOL_H

#include "Support/Serialize.h"

#include <cstdint>

namespace clc::layer {

constexpr const char *replayVariable = "CLC_LAYER_REPLAY";
constexpr const char *compileVariable = "CLC_LAYER_COMPILE";
constexpr const char *toolsVariable = "CLC_LAYER_TOOLS";
/// A folder, in which the layer leaves the files below for each program NAME.
constexpr const char *recordVariable = "CLC_LAYER_RECORD";
/// A file, to which the layer adds a line for each build: how it went, and the microseconds that it
/// took and that it saved.
constexpr const char *statsVariable = "CLC_LAYER_STATS";

constexpr std::string_view containerSuffix = ".clpack";
constexpr std::string_view failureSuffix = ".log";
constexpr std::string_view binarySuffix = ".binary"; ///< After NAME and a hash.

constexpr std::string_view cachedBuild = "cached";
constexpr std::string_view replayedBuild = "replayed";
constexpr std::string_view missedBuild = "missed";
constexpr std::string_view uncachedBuild = "uncached";
constexpr std::string_view compiledBuild = "compiled";

/// The start of the names of recorded modules.
constexpr std::string_view namePrefix = "clc-run-";
/// This and a name stand as the options of a baked binary that is an input of its module's link.
constexpr std::string_view objectPrefix = "object ";

struct RecordedBinary {
  std::string module;
  std::vector<std::string> identity; ///< A text for each IdentityField.
  std::uint32_t addressBits = 0;
  std::string options;
  std::string bytes;
};

auto fieldsOf(Like<RecordedBinary> auto &record) {
  auto &[module, identity, addressBits, options, bytes] = record;
  return std::tie(module, identity, addressBits, options, bytes);
}

} // namespace clc::layer

#endif
