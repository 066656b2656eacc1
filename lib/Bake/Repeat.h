// Has a driver repeat a build that clc-run has recorded, with the very calls of the application.

#ifndef CLC_BAKE_REPEAT_H
#define CLC_BAKE_REPEAT_H

#include "Container/Container.h"
#include "clc-tools/runtime.h"
#include "layer/protocol/Protocol.h"

namespace clc {

/// From the source that the module holds. The error's message has the driver's log.
Result<layer::Entry> repeatFromSource(const Container &container, std::uint32_t module,
                                      cl_device_id device);

/// From the application's own source and headers. The file has a list of RecordedBuild, of which
/// the first is wanted, and it is replaced by that one's finished binaries.
Status finishRecordedBuild(const std::string &file);

} // namespace clc

#endif
