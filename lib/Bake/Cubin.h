// NVIDIA's driver gives out PTX as a program's binary, and compiles it again wherever its own cache
// lacks the result. It also takes that result, a cubin, which loads at once.

#ifndef CLC_BAKE_CUBIN_H
#define CLC_BAKE_CUBIN_H

#include "clc-tools/runtime.h"

#include <string>

namespace clc {

/// Turns the binary of an executable, built with `options`, into machine code if it is NVIDIA's
/// PTX. It stays as it is unless the driver both makes and takes the cubin.
std::string preferCubin(cl_context context, cl_device_id device, std::string binary,
                        std::string_view options);

} // namespace clc

#endif
