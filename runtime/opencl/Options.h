// Which of a build's options a driver gets. Most refuse one that they do not know.

#ifndef CLC_RUNTIME_OPENCL_OPTIONS_H
#define CLC_RUNTIME_OPENCL_OPTIONS_H

#include "runtime/choice/Facts.h"
#include "runtime/format/Builds.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The container's options for the driver, to which the application's, `given`, are to be added.
/// `unit` is null, or the options of the source that is compiled. The caller frees the result,
/// which is null without the memory.
char *clc_stored_options(const Candidate *build, const char *unit, const DeviceFacts *device,
                         const char *given);

/// Removes the options that are a vendor's, and says whether there were any. A vendor's drivers
/// differ: Intel's CPU runtime 2026 refuses those of its GPU driver.
bool clc_drop_vendor_options(char *options);

#ifdef __cplusplus
}
#endif

#endif
