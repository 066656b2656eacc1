#include "layer/Replay.h"

#include "layer/keys/Identity.h"
#include "runtime/base/System.h"
#include "runtime/format/Baked.h"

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

} // namespace

bool isReplaying() { return recording(); }

Result<Entry> loadFromRecording(const std::string &name, cl_device_id device) {
  clc_module module = {};
  if (clc_pack_find_module(recording(), name.c_str(), &module) != CLC_OK)
    return inputError({}, "the recording has no program with this text, options and headers");
  Identity identity(device);
  const char *lack = "the recording has no binary of it for this device";
  for (std::uint32_t i = 0; identity.isKnown && i < clc_pack_binary_count(recording()); ++i) {
    BakedEntry baked = clc_pack_binary(recording(), i);
    if (baked.module != module.index || std::string_view(baked.options) != entryVersion ||
        std::string_view(baked.identity[DeviceName]) != identity.fields[DeviceName])
      continue;
    lack = "it was recorded with another build of the driver, or with other variables set";
    if (!clc_is_baked_for(&baked, &identity))
      continue;
    std::string bytes(baked.size, '\0');
    if (clc_pack_unpack_binary(recording(), i, bytes.data(), bytes.size()) == CLC_OK)
      if (std::optional<Entry> entry = deserialize<Entry>(bytes))
        return std::move(*entry);
    return inputError({}, "its recorded binary is damaged");
  }
  return inputError({}, lack);
}

} // namespace clc::layer
