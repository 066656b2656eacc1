// What the layer tells clc-run of the launches, under --profile and --check.

#ifndef CLC_LAYER_PROTOCOL_OBSERVATIONS_H
#define CLC_LAYER_PROTOCOL_OBSERVATIONS_H

#include "Support/BoundsCheck.h"
#include "Support/Serialize.h"

namespace clc::layer {

/// At most one of these is set, to the socket that takes Observations.
constexpr const char *profileVariable = "CLC_LAYER_PROFILE";
constexpr const char *checkVariable = "CLC_LAYER_CHECK";

/// A launch or a transfer that has ended.
struct Command {
  std::string name;
  bool isKernel = false;
  std::uint32_t queue = 0;
  /// In nanoseconds. The start is by the host's steady clock.
  std::uint64_t start = 0, duration = 0;
  std::uint64_t bytes = 0;
  std::vector<std::uint64_t> globalSize, localSize;
  /// Nothing where the driver doesn't tell.
  std::optional<std::uint64_t> privateMemory, localMemory, registers, spills;
};

struct BadAccess {
  std::string kernel, file, object;
  std::string sourceLine; ///< Empty unless the place is in the text that the application gave.
  bounds::Access access = bounds::Access::Read;
  /// As in a bounds::Record.
  std::uint64_t line = 0, column = 0, offset = 0, size = 0, bytes = 0;
  std::vector<std::uint64_t> workItem;
};

struct CheckedLaunch {
  std::string kernel;
  std::uint32_t untracedAccesses = 0;
};

/// What one process has seen since its last message.
struct Observations {
  std::uint32_t process = 0; ///< Zero in a message that has only problems.
  bool isBusy = false;       ///< It has commands whose ends it has not seen.
  std::vector<Command> commands;
  std::vector<BadAccess> badAccesses;
  std::vector<CheckedLaunch> launches;
  Diagnostics problems;

  std::size_t count() const {
    return commands.size() + badAccesses.size() + launches.size() + problems.size();
  }
};

auto fieldsOf(Like<Command> auto &record) {
  auto &[name, isKernel, queue, start, duration, bytes, globalSize, localSize, privateMemory,
         localMemory, registers, spills] = record;
  return std::tie(name, isKernel, queue, start, duration, bytes, globalSize, localSize,
                  privateMemory, localMemory, registers, spills);
}

auto fieldsOf(Like<BadAccess> auto &record) {
  auto &[kernel, file, object, sourceLine, access, line, column, offset, size, bytes, workItem] =
      record;
  return std::tie(kernel, file, object, sourceLine, access, line, column, offset, size, bytes,
                  workItem);
}

auto fieldsOf(Like<CheckedLaunch> auto &record) {
  auto &[kernel, untracedAccesses] = record;
  return std::tie(kernel, untracedAccesses);
}

auto fieldsOf(Like<Observations> auto &record) {
  auto &[process, isBusy, commands, badAccesses, launches, problems] = record;
  return std::tie(process, isBusy, commands, badAccesses, launches, problems);
}

} // namespace clc::layer

#endif
