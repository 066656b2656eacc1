// What the loader asks of a device.

#ifndef CLC_RUNTIME_DEVICE_H
#define CLC_RUNTIME_DEVICE_H

#include "clc-tools/runtime.h"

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

/// 120 for OpenCL 1.2; 0 if the device does not answer.
unsigned clc_device_version(cl_device_id device);

/// CLC_UNSUPPORTED_DEVICE, with the reason, unless the device can run the module's SPIR-V.
clc_status clc_check_spirv(const clc_pack *pack, const clc_module *module, cl_device_id device,
                           clc_error *error);

#ifdef __cplusplus
}
#endif

#endif
