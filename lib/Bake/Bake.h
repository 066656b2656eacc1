// Builds a container's modules on devices, and adds the drivers' binaries to it.

#ifndef CLC_BAKE_BAKE_H
#define CLC_BAKE_BAKE_H

#include "Bake/Devices.h"
#include "Container/Container.h"

#include <functional>
#include <set>

namespace clc {

struct BakeRequest {
  std::string file; ///< What diagnostics call the container.
  std::vector<LocalDevice> devices;
  std::vector<std::vector<ConstantBits>> constants; ///< The sets of each module.
  std::string options;
  std::set<WorkGroupSize> localSizes; ///< Beside those that the kernels require or hint at.
  unsigned jobs = 1;
  /// Gets a line for each build that has ended.
  std::function<void(const std::string &)> progress;
  /// Gets the names of the builds that are under way, whenever they change.
  std::function<void(const std::string &)> announce;
};

/// Those that it has a build for.
Apis apisOf(const Container &container);

/// A new binary replaces one for the same driver, options and constants, and all others stay. A
/// module that a device can't run gives a warning, unless that leaves nothing to do.
Status bake(Container &container, const BakeRequest &request);

} // namespace clc

#endif
