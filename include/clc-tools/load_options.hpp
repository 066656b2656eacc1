// What the LoadOptions of runtime.hpp and of vulkan.hpp share.

#ifndef CLC_TOOLS_LOAD_OPTIONS_HPP
#define CLC_TOOLS_LOAD_OPTIONS_HPP

#include "clc-tools/reader.hpp"

#include <cstring>
#include <utility>
#include <vector>

namespace clc::detail {

template <typename Options>
class LoadOptionsOf {
public:
  /// By default the first.
  Options &variant(std::string name) {
    variantName = std::move(name);
    return static_cast<Options &>(*this);
  }
  /// Takes what a generated header gives, such as filters::taps(9). Loading throws if no variant
  /// has the constant.
  template <typename Constant>
  Options &constant(const Constant &given) {
    Setting setting = {given.id, given.name, std::string(sizeof given.value, '\0')};
    std::memcpy(setting.bytes.data(), &given.value, sizeof given.value);
    settings.push_back(std::move(setting));
    return static_cast<Options &>(*this);
  }
  /// Of the binary cache. An empty name turns it off.
  Options &cacheFolder(std::string name) {
    folder = std::move(name);
    return static_cast<Options &>(*this);
  }

private:
  friend Options;
  LoadOptionsOf() = default;

  struct Setting {
    uint32_t id;
    const char *name;
    std::string bytes;
  };

  /// `required` is the only variant that will do, or null.
  uint32_t chooseModule(const Pack &pack, const char *required) const {
    if (required && variantName && *variantName != required)
      throw PackError(CLC_INVALID_ARGUMENT, "these launchers are for the variant '" +
                                                (required + ("', not '" + *variantName)) + "'");
    if (!required && !variantName)
      return 0;
    std::string name = required ? required : *variantName;
    if (std::optional<clc_module> found = pack.findModule(name.c_str()))
      return found->index;
    std::string known;
    for (clc_module each : pack.modules())
      known.append(known.empty() ? "" : ", ").append(each.name);
    throw PackError(CLC_NOT_FOUND, "no variant named '" + name + "'; there are " + known);
  }

  /// False if the module has given that id to another constant.
  static bool applies(const Setting &setting, const Pack &pack, uint32_t index) {
    bool isKnown = false, isIdTaken = false;
    for (clc_module module : pack.modules()) {
      clc_constant known;
      if (clc_pack_find_constant_by_id(pack.get(), module.index, setting.id, &known) != CLC_OK)
        continue;
      bool isSame = !known.name || !setting.name || std::strcmp(known.name, setting.name) == 0;
      isKnown |= isSame;
      isIdTaken |= !isSame && module.index == index;
    }
    if (!isKnown)
      throw PackError(CLC_NOT_FOUND,
                      "the container has no constant '" +
                          (setting.name ? setting.name : std::to_string(setting.id)) + "'");
    return !isIdTaken;
  }

  std::optional<std::string> variantName, folder;
  std::vector<Setting> settings;
};

} // namespace clc::detail

#endif
