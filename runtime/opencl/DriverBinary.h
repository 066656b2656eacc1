// Getting a binary from a driver, and giving it back. Nothing here knows of containers.

#ifndef CLC_RUNTIME_OPENCL_DRIVERBINARY_H
#define CLC_RUNTIME_OPENCL_DRIVERBINARY_H

#include "clc-tools/runtime.h"
#include "runtime/base/System.h"

#ifdef __cplusplus
extern "C" {
#endif

/// To give a binary, PoCL 3.1 to 7.1 compile every kernel, launched or not. That can take minutes,
/// or crash on a kernel that would never have run. So an application's process never asks for it.
bool clc_is_pocl(cl_device_id device);

/// The binary of a built program for one of its devices. The caller frees the data.
cl_int clc_fetch_binary(cl_program program, cl_device_id device, Bytes *binary);

/// Takes a binary for each device. The caller releases the program, also if `*code` is an error.
cl_program clc_create_from_binaries(cl_context context, cl_uint count, const cl_device_id *devices,
                                    const Bytes *binaries, cl_int *code);

/// Makes a built program, which the caller releases; null if the driver refuses.
cl_program clc_load_binary(cl_context context, cl_device_id device, Bytes binary,
                           const char *options, cl_int *code);

#ifdef __cplusplus
}
#endif

#endif
