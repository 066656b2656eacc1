// Changes our PTX in place, before the driver gets it.

#ifndef CLC_RUNTIME_OPENCL_PTX_H
#define CLC_RUNTIME_OPENCL_PTX_H

#include "clc-tools/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Replaces the default of a specialization constant, wherever the text has it.
void clc_set_ptx_constant(char *text, uint32_t id, uint64_t bits);

/// Does what -cl-fp32-correctly-rounded-divide-sqrt would have done.
void clc_make_ptx_exact(char *text);

/// Allows the instructions of the device's own generation. False if that changes nothing.
bool clc_raise_ptx_target(char *text, cl_device_id device);

#ifdef __cplusplus
}
#endif

#endif
