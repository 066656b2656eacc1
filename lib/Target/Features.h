// The one table of optional OpenCL features. It decides Clang's extensions, the predefined macros,
// the SPIR-V extensions allowed, what a kernel is reported to require, and the device check.

#ifndef CLC_TARGET_FEATURES_H
#define CLC_TARGET_FEATURES_H

#include <spirv/unified1/spirv.hpp11>

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clc {

struct Feature {
  /// An extension (cl_…) or an optional feature of OpenCL C 3.0 (__opencl_c_…).
  std::string_view name;
  std::string_view summary;
  /// A kernel that needs one of these requires the feature.
  std::vector<spv::Capability> capabilities = {};
  /// Features without which this one can't be on.
  std::vector<std::string_view> needs = {};
  /// The OpenCL C 3.0 feature that is the same thing as this extension.
  std::string_view twin = {};
  /// SPIR-V extensions that the translator may use when the feature is on.
  std::vector<std::string_view> spirvExtensions = {};
  /// Off unless -cl-ext or a device turns it on: a vendor's extension, or one that changes how
  /// programs that don't ask for it are translated.
  bool optIn = false;
};

/// Feature names. One that is not in the table only defines its macro.
using FeatureSet = std::set<std::string, std::less<>>;

std::span<const Feature> allFeatures();
const Feature *findFeature(std::string_view name);
FeatureSet defaultFeatures();

/// Turns on a feature, its twin and what it needs.
void enableFeature(FeatureSet &features, std::string_view name);
/// For an extension that is on but none of whose optional features is, turns on all of those.
void enableParts(FeatureSet &features, std::string_view extension);
/// Turns off a feature, its twin and all that needs it.
void disableFeature(FeatureSet &features, std::string_view name);

/// Whether an extension is known to have functions that this compiler lacks. Its macro stays
/// undefined, so that code which asks for it takes its other branch.
bool hasUndeclaredFunctions(std::string_view extension);

/// The feature that a device needs for a capability, or null if every device has it.
const Feature *featureFor(spv::Capability capability);

} // namespace clc

#endif
