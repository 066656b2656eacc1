// Spares a build by a binary that is baked or cached, and keeps the binary of a build for the next.

#ifndef CLC_RUNTIME_OPENCL_REUSE_H
#define CLC_RUNTIME_OPENCL_REUSE_H

#include "Program.h"

/// Whether a binary has given the program its handle. If not, clc_keep_binary follows a build.
bool clc_reuse_binary(const Build *build);

/// Stores the binary of the build that just succeeded.
void clc_keep_binary(const Build *build);

/// What the device's baked binary of the module was made from, with any options and constants.
clc_origin clc_baked_origin(const clc_pack *pack, uint32_t module, cl_device_id device);

#endif
