// Looking into a finished module or container.

#ifndef CLC_DRIVER_INSPECT_H
#define CLC_DRIVER_INSPECT_H

#include "Container/Container.h"
#include "Target/Device.h"

namespace clc {

/// A module comes back as a container of one.
Result<Container> readAsContainer(std::string_view name, std::string_view bytes);

/// Refuses what the device can't run. Without a device, there is nothing to refuse.
Status checkRunnable(const Device *device, std::string_view name, std::string_view bytes);

} // namespace clc

#endif
