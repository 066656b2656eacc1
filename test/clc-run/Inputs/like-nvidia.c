// A layer that makes any driver look like NVIDIA's. It prints each binary that it is given, and
// builds a kernel that stores 77 in its place.

#define CL_TARGET_OPENCL_VERSION 300
#define _GNU_SOURCE
#include <CL/cl_ext.h>
#include <CL/cl_layer.h>
#include <stdio.h>
#include <string.h>

static cl_icd_dispatch below, calls;

static cl_int reply(const void *answer, size_t length, void *value, size_t *size) {
  if (value)
    memcpy(value, answer, length);
  if (size)
    *size = length;
  return CL_SUCCESS;
}

static cl_int platformInfo(cl_platform_id platform, cl_platform_info query, size_t capacity,
                           void *value, size_t *size) {
  return query == CL_PLATFORM_NAME ? reply("NVIDIA CUDA", 12, value, size)
                                   : below.clGetPlatformInfo(platform, query, capacity, value, size);
}

static cl_int deviceInfo(cl_device_id device, cl_device_info query, size_t capacity, void *value,
                         size_t *size) {
  if (query == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV || query == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV)
    return reply(&(cl_uint){query == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV ? 8 : 6}, 4, value, size);
  const char *text = query == CL_DEVICE_IL_VERSION   ? ""
                     : query == CL_DEVICE_VENDOR     ? "NVIDIA Corporation"
                     : query == CL_DEVICE_EXTENSIONS ? "cl_khr_fp64 cl_nv_compiler_options"
                                                     : NULL;
  return text ? reply(text, strlen(text) + 1, value, size)
              : below.clGetDeviceInfo(device, query, capacity, value, size);
}

static cl_program withBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                             const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                             cl_int *code) {
  if (memmem(binaries[0], sizes[0], "unloadable", 10)) {
    *code = CL_INVALID_BINARY;
    return NULL;
  }
  fwrite(binaries[0], 1, sizes[0], stderr);
  const char *source = "kernel void k(global int *out) { out[get_global_id(0)] = 77; }";
  return below.clCreateProgramWithSource(context, 1, &source, NULL, code);
}

cl_int clGetLayerInfo(cl_layer_info query, size_t capacity, void *value, size_t *size) {
  cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  return query == CL_LAYER_API_VERSION ? reply(&version, sizeof version, value, size)
                                       : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *next, cl_uint *ourCount,
                   const cl_icd_dispatch **ours) {
  *ourCount = count < sizeof calls / sizeof(void *) ? count : sizeof calls / sizeof(void *);
  memcpy(&below, next, *ourCount * sizeof(void *));
  calls = below;
  calls.clGetPlatformInfo = platformInfo;
  calls.clGetDeviceInfo = deviceInfo;
  calls.clCreateProgramWithBinary = withBinary;
  *ours = &calls;
  return CL_SUCCESS;
}
