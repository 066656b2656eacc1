// The last step of a compile or a link that gives PTX.

#ifndef CLC_DRIVER_PTX_H
#define CLC_DRIVER_PTX_H

#include "Container/Container.h"
#include "Driver/Session.h"

namespace clc {

/// From the valid SPIR-V of `code`, which has no imports, and its options for a driver.
Result<std::string> makePtx(Session &session, std::string name, const ModuleContents &code);

/// Gives a container's builds for NVIDIA the PTX that they lack; other bytes come back as they are.
/// A library gets it only where it is complete.
Result<std::string> addPtx(Session &session, const std::string &name, std::string bytes,
                           bool isLibrary);

} // namespace clc

#endif
