// Builds OpenCL programs from a .clpack container: from a driver's binary that is baked or cached,
// else from the device's own build, else from the generic SPIR-V, else from the embedded source.
// C99; link with clc::runtime.
//
//   clc_program_create(pack, 0, &program);
//   if (clc_program_build(program, context, device, NULL) != CLC_OK)
//     fputs(clc_program_log(program), stderr);
//   clc_program_create_kernel(program, "blur", &kernel);
//
// Calls that take a const clc_program may run at the same time; the others need it to themselves.
// Different programs are independent, also where they share a container. The rules of reader.h for
// pointers and results apply.

#ifndef CLC_TOOLS_RUNTIME_H
#define CLC_TOOLS_RUNTIME_H

#include "clc-tools/reader.h"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming)

/// clc::runtime defines OpenCL's own functions too, and loads the system's OpenCL loader at the
/// first call of one. So an application starts on a machine without OpenCL, where those that give a
/// code give CL_PLATFORM_NOT_FOUND_KHR. This call says whether the loader is there, and `error`
/// what to install.
clc_status clc_load_opencl(clc_error *error);

/// What a program is built from.
typedef enum clc_origin {
  CLC_ORIGIN_NONE,
  CLC_ORIGIN_SPIRV,
  CLC_ORIGIN_SOURCE,
  CLC_ORIGIN_PTX
} clc_origin;

/// Says what the device would be given: the first build that is for its vendor and whose needs it
/// meets; else the generic SPIR-V if it takes that version and address width and has every feature
/// that the module requires; else the embedded source; else the origin of a binary that is baked
/// for this device. If none will do, returns CLC_UNSUPPORTED_DEVICE. `*origin` is CLC_ORIGIN_NONE
/// after any failure, and unless it is SPIR-V or PTX, `error` says what is lacking.
clc_status clc_check_device(const clc_pack *pack, uint32_t module, cl_device_id device,
                            clc_origin *origin, clc_error *error);

/// False if the module has no generic build and only builds for other vendors, so that it is not
/// meant for this device. A module that is meant for it may still need what the device lacks.
bool clc_is_module_for_device(const clc_pack *pack, uint32_t module, cl_device_id device);

/// Whether the device would be given a build that has the kernel. It builds nothing.
bool clc_device_has_kernel(const clc_pack *pack, uint32_t ordinal, cl_device_id device);

/// One module of a container, for one device.
typedef struct clc_program clc_program;

/// `module` is an index. The caller releases `*program`, which is null on failure, before it closes
/// the container.
clc_status clc_program_create(const clc_pack *pack, uint32_t module, clc_program **program);

/// Takes null too. Kernels that were created from the program stay valid.
void clc_program_release(clc_program *program);

/// These copy the value of a specialization constant, for all later builds. A `size` other than the
/// constant's gives CLC_INVALID_ARGUMENT.
clc_status clc_program_set_constant(clc_program *program, const char *name, size_t size,
                                    const void *value);
clc_status clc_program_set_constant_by_id(clc_program *program, uint32_t id, size_t size,
                                          const void *value);

/// Also takes an id that the tables lack, since embedded source may use a constant in a branch that
/// only some devices take. A build that does not use it is unchanged.
clc_status clc_program_offer_constant(clc_program *program, uint32_t id, size_t size,
                                      const void *value);

/// Makes later builds from source fail if the device's macros give a kernel other arguments than
/// the tables and the generated headers describe.
void clc_program_require_arguments(clc_program *program);

/// Makes later builds use only this origin. CLC_ORIGIN_NONE restores the choice by device.
void clc_program_require_origin(clc_program *program, clc_origin origin);

/// Makes later builds load the driver's binary from a cache, and store it there if it is missing.
/// The cache is in `folder`; for null, in CLC_BINARY_CACHE_DIR or else the user's folder for
/// caches. An empty name turns it off. Without this call, there is a cache only if that variable is
/// set. Trouble with the cache never fails a build, and the log tells of it. On Windows, `folder`
/// is UTF-8. PoCL is left to its own cache.
clc_status clc_program_use_cache(clc_program *program, const char *folder);

/// Takes a baked or cached binary if there is one for these options and constants. Otherwise builds
/// as clc_check_device says, and goes on to the next choice if the driver fails on that.
/// `options`, which may be null, follow the stored ones. It waits for the
/// driver, and any earlier build is gone even if this one fails. The status is that of the last
/// attempt. A build is passed over if the program uses the name of a -D or -U in
/// `options`, and that build can't obey it; with none left the status is CLC_INVALID_ARGUMENT.
clc_status clc_program_build(clc_program *program, cl_context context, cl_device_id device,
                             const char *options);

/// Told that `programs[index]` is built or has failed, as the `finished`th of `count`.
typedef void clc_progress(size_t index, clc_status status, size_t finished, size_t count,
                          void *user_data);

/// Calls clc_program_build for each of these different programs, on up to `threads` threads; 0
/// means one a processor. It waits for all, and returns the status of the first in the list that
/// failed. `progress` may be null. It is called on any of the threads, one call at a time, and may
/// use the program that it is told of.
clc_status clc_build_programs(clc_program *const *programs, size_t count, cl_context context,
                              cl_device_id device, const char *options, unsigned threads,
                              clc_progress *progress, void *user_data);

/// What the last build was made from, also if a binary served it; CLC_ORIGIN_NONE if there was none
/// or it failed.
clc_origin clc_program_origin(const clc_program *program);

/// The name of the device that the last build's code was compiled for, with --for. Null for the
/// generic build, and without a built program.
const char *clc_program_built_for(const clc_program *program);

/// Where a driver's binary came from.
typedef enum clc_binary { CLC_BINARY_NONE, CLC_BINARY_CACHED, CLC_BINARY_BAKED } clc_binary;

/// The binary that served the last build; CLC_BINARY_NONE if the driver had to compile.
clc_binary clc_program_binary(const clc_program *program);

/// Stores the binary in the cache again. The build has stored it already, so this helps only with a
/// driver that compiles a kernel when it is created or launched. Does nothing without a cache that
/// takes files, on PoCL, or if a binary served the build. Gives CLC_INVALID_ARGUMENT without a
/// built program, and CLC_IO_ERROR or CLC_OPENCL_ERROR with the cause in the log.
clc_status clc_program_save_binary(clc_program *program);

/// The driver's messages from the last build, what became of binaries, and the cause if it failed.
/// Never null; valid until the next build, clc_program_save_binary or the release.
const char *clc_program_log(const clc_program *program);

/// The built program, or null. Retain it to keep it past the next build or the release.
cl_program clc_program_handle(const clc_program *program);

/// Whether the build that the device got has the kernel. False without a built program.
bool clc_program_has_kernel(const clc_program *program, const char *name);

/// The caller releases the kernel. Without a built program these give CLC_INVALID_ARGUMENT, and for
/// a kernel of another module CLC_NOT_FOUND.
clc_status clc_program_create_kernel(const clc_program *program, const char *name,
                                     cl_kernel *kernel);
clc_status clc_program_create_kernel_by_ordinal(const clc_program *program, uint32_t ordinal,
                                                cl_kernel *kernel);

/// Returns the local size to pass to clEnqueueNDRangeKernel for a kernel of this program: `local`,
/// filled with the required size, or with the hint if the device allows that and it divides
/// `global`. Otherwise returns null, which leaves the choice to the driver.
const size_t *clc_program_local_size(const clc_program *program, cl_kernel kernel,
                                     cl_uint dimensions, const size_t *global, size_t local[3]);

// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
