// Preloaded, prints the options that a driver gets, and saves the SPIR-V as given.spv. With
// SPIRV_VERSIONS set, the device lists only those.

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEXT(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data) {
  printf("options: [%s]\n", options);
  return NEXT(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t size, cl_int *code) {
  FILE *file = fopen("given.spv", "wb");
  fwrite(il, 1, size, file);
  fclose(file);
  return NEXT(clCreateProgramWithIL)(context, il, size, code);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t capacity, void *value,
                       size_t *size) {
  const char *versions = getenv("SPIRV_VERSIONS");
  if (name != CL_DEVICE_IL_VERSION || !versions)
    return NEXT(clGetDeviceInfo)(device, name, capacity, value, size);
  if (value)
    strcpy(value, versions);
  if (size)
    *size = strlen(versions) + 1;
  return CL_SUCCESS;
}
