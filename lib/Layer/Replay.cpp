#include "Layer/Replay.h"

#include "Layer/Identity.h"
#include "Layer/Protocol.h"
#include "Runtime/Baked.h"

namespace clc::layer {
namespace {

const clc_pack *recording() {
  static const clc_pack *const opened = [] {
    clc_pack *pack = nullptr;
    if (const char *path = clc_system_variable(replayVariable))
      clc_pack_open_file(path, &pack, nullptr);
    return pack;
  }();
  return opened;
}

std::optional<std::string> findBinary(cl_device_id device, auto isWanted) {
  Identity identity(device);
  for (std::uint32_t i = 0; i < clc_pack_binary_count(recording()); ++i) {
    BakedEntry entry = clc_pack_binary(recording(), i);
    if (!isWanted(entry) || !identity.isKnown || !clc_is_baked_for(&entry, &identity))
      continue;
    std::string bytes(entry.size, '\0');
    if (clc_pack_unpack_binary(recording(), i, bytes.data(), bytes.size()) == CLC_OK)
      return bytes;
  }
  return std::nullopt;
}

} // namespace

bool loadFromRecording(const Request &request, Outcome &outcome) {
  bool isExecutable = outcome.binaryType == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  clc_module module = {};
  if (!recording() ||
      (isExecutable && clc_pack_find_module(recording(), outcome.name.c_str(), &module) != CLC_OK))
    return false;
  std::string options = isExecutable ? "" : std::string(objectPrefix) + outcome.name;
  auto isWanted = [&](const BakedEntry &entry) {
    return (!isExecutable || entry.module == module.index) && entry.options == options;
  };

  std::vector<std::string> binaries;
  for (cl_device_id device : request.devices) {
    std::optional<std::string> binary = findBinary(device, isWanted);
    if (!binary)
      return false;
    binaries.push_back(std::move(*binary));
  }
  outcome.twin = loadBinaries(request, {binaries.begin(), binaries.end()});
  outcome.logs.resize(binaries.size());
  if (isExecutable)
    outcome.facts = readFacts(recording(), module.index);
  return bool(outcome.twin);
}

} // namespace clc::layer
