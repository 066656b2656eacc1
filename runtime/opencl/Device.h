// What the loader asks of a device.

#ifndef CLC_RUNTIME_OPENCL_DEVICE_H
#define CLC_RUNTIME_OPENCL_DEVICE_H

#include "clc-tools/runtime.h"
#include "runtime/choice/Facts.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A property of any size with a NUL added, for the caller to free; null if the device has none.
/// `size`, which may be null, leaves out the NUL.
void *clc_device_property(cl_device_id device, cl_device_info property, size_t *size);

/// A text of the device's platform, for the caller to free; null if there is none.
char *clc_platform_text(cl_device_id device, cl_platform_info property);

#define CLC_NVIDIA "NVIDIA CUDA"
#define CLC_POCL "Portable Computing Language"

bool clc_is_on_platform(cl_device_id device, const char *name);

/// The caller passes the result to clc_free_facts.
DeviceFacts clc_ask_device(cl_device_id device);
void clc_free_facts(DeviceFacts *facts);

#ifdef __cplusplus
}
#endif

#endif
