// What a module can ask of a Vulkan device.

#ifndef CLC_BACKEND_VULKAN_WRITE_NEEDS_H
#define CLC_BACKEND_VULKAN_WRITE_NEEDS_H

#include <spirv/unified1/spirv.hpp11>

#include <set>

namespace clc::vulkan {

struct Need {
  /// The name of a feature or a property in Vulkan, or null if every device has it.
  const char *feature;
  spv::Capability capability;
  const char *reason;
};

enum class NeedId {
#define CLC_NEED(name, feature, capability, reason) name,
#include "Backend/Vulkan/Write/Needs.def"
};

using Needs = std::set<NeedId>;

inline const Need &needOf(NeedId id) {
  static constexpr Need needs[] = {
#define CLC_NEED(name, feature, capability, reason) {feature, spv::Capability::capability, reason},
#include "Backend/Vulkan/Write/Needs.def"
  };
  return needs[static_cast<int>(id)];
}

} // namespace clc::vulkan

#endif
