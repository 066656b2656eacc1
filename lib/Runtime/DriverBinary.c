#include "DriverBinary.h"

#include "Device.h"
#include "Text.h"

#include <stdlib.h>

//===-- The identity ----------------------------------------------------------------------===//

/// Variables of the environment that change a driver's code, but not its name or version.
static const char *const driverVariables[] = {
    "AMD_OCL_BUILD_OPTIONS",       "AMD_OCL_BUILD_OPTIONS_APPEND", "AMD_OCL_LINK_OPTIONS",
    "AMD_OCL_LINK_OPTIONS_APPEND", "CL_CONFIG_CPU_TARGET_ARCH",    "CL_CONFIG_CPU_VECTORIZER_MODE",
    "CL_CONFIG_USE_VECTORIZER",    "POCL_EXTRA_BUILD_FLAGS",       "POCL_KERNELLIB_NAME",
    "POCL_LLVM_CPU_NAME",          "POCL_WORK_GROUP_METHOD",       "RUSTICL_FEATURES"};

static char *describeVariables(void) {
  char *lines = calloc(1, 1);
  for (size_t i = 0; i < sizeof driverVariables / sizeof *driverVariables; ++i) {
    const char *value = getenv(driverVariables[i]);
    if (value && *value)
      clc_log(&lines, "%s=%s", driverVariables[i], value);
  }
  return lines;
}

bool clc_identify_device(cl_device_id device, DeviceIdentity *identity) {
  *identity =
      (DeviceIdentity){.fields = {
                           [PlatformName] = clc_platform_text(device, CL_PLATFORM_NAME),
                           [PlatformVersion] = clc_platform_text(device, CL_PLATFORM_VERSION),
                           [DeviceVendor] = clc_device_property(device, CL_DEVICE_VENDOR, NULL),
                           [DeviceName] = clc_device_property(device, CL_DEVICE_NAME, NULL),
                           [DeviceVersion] = clc_device_property(device, CL_DEVICE_VERSION, NULL),
                           [DriverVersion] = clc_device_property(device, CL_DRIVER_VERSION, NULL),
                           [DriverVariables] = describeVariables(),
                       }};
  for (int i = 0; i < IdentityFieldCount; ++i)
    if (!identity->fields[i])
      return false;
  return clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof identity->addressBits,
                         &identity->addressBits, NULL) == CL_SUCCESS;
}

void clc_free_identity(DeviceIdentity *identity) {
  for (int i = 0; i < IdentityFieldCount; ++i)
    free(identity->fields[i]);
}

bool clc_is_baked_for(const BakedEntry *entry, const DeviceIdentity *identity) {
  for (int i = 0; i < IdentityFieldCount; ++i)
    if (strcmp(entry->identity[i], identity->fields[i]) != 0)
      return false;
  return entry->addressBits == identity->addressBits;
}

Digest clc_digest_identity(const DeviceIdentity *identity) {
  // The number changes with the form of keys or entries.
  Digest digest = digestText((Digest){{0}}, "clc-tools binary 1");
  for (int i = 0; i < IdentityFieldCount; ++i)
    digest = digestText(digest, identity->fields[i]);
  return clc_digest(digest, &identity->addressBits, sizeof identity->addressBits);
}

//===-- Binaries --------------------------------------------------------------------------===//

/// Mali's driver compiles a kernel only when it is created.
static void createEachKernel(cl_program program, cl_device_id device) {
  // Intel's CPU runtime 2026 crashes if asked for the kernels of an object.
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BINARY_TYPE, sizeof type, &type, NULL);
  if (type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT || type == CL_PROGRAM_BINARY_TYPE_LIBRARY)
    return;
  cl_uint count = 0;
  if (clCreateKernelsInProgram(program, 0, NULL, &count) != CL_SUCCESS || count == 0)
    return;
  cl_kernel *kernels = (cl_kernel *)calloc(count, sizeof(cl_kernel));
  if (kernels && clCreateKernelsInProgram(program, count, kernels, NULL) == CL_SUCCESS)
    for (cl_uint i = 0; i < count; ++i)
      clReleaseKernel(kernels[i]);
  free((void *)kernels);
}

/// A program has a place for every device of its context, in each of three lists.
typedef struct Places {
  cl_uint count;
  cl_device_id *devices;
  size_t *sizes;
  unsigned char **binaries;
} Places;

static cl_int fillPlaces(cl_program program, const Places *places) {
  size_t count = places->count;
  if (!places->devices || !places->sizes || !places->binaries)
    return CL_OUT_OF_HOST_MEMORY;
  cl_int code = clGetProgramInfo(program, CL_PROGRAM_DEVICES, count * sizeof(cl_device_id),
                                 (void *)places->devices, NULL);
  if (code == CL_SUCCESS)
    code = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof(size_t), places->sizes,
                            NULL);
  // A null place should be skipped, but not every driver does.
  for (size_t i = 0; i < count && code == CL_SUCCESS; ++i) {
    places->binaries[i] = calloc(places->sizes[i] + 1, 1);
    if (!places->binaries[i])
      code = CL_OUT_OF_HOST_MEMORY;
  }
  return code == CL_SUCCESS
             ? clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof(unsigned char *),
                                (void *)places->binaries, NULL)
             : code;
}

cl_int clc_fetch_binary(cl_program program, cl_device_id device, Bytes *binary) {
  createEachKernel(program, device);
  cl_uint count = 0;
  cl_int code = clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
  if (code != CL_SUCCESS)
    return code;
  Places places = {count, (cl_device_id *)calloc(count, sizeof(cl_device_id)),
                   calloc(count, sizeof(size_t)),
                   (unsigned char **)calloc(count, sizeof(unsigned char *))};
  code = fillPlaces(program, &places);

  *binary = (Bytes){0};
  for (cl_uint i = 0; i < count && places.binaries; ++i) {
    if (code == CL_SUCCESS && !binary->data && places.devices[i] == device && places.sizes[i] > 0)
      *binary = (Bytes){places.binaries[i], places.sizes[i]};
    else
      free(places.binaries[i]);
  }
  free((void *)places.devices);
  free(places.sizes);
  free((void *)places.binaries);
  return code == CL_SUCCESS && !binary->data ? CL_INVALID_BINARY : code;
}

cl_program clc_load_binary(cl_context context, cl_device_id device, Bytes binary,
                           const char *options, cl_int *code) {
  const unsigned char *data = binary.data;
  cl_int binaryCode = CL_SUCCESS;
  cl_program program =
      clCreateProgramWithBinary(context, 1, &device, &binary.size, &data, &binaryCode, code);
  if (*code == CL_SUCCESS)
    *code = binaryCode;
  if (*code == CL_SUCCESS)
    *code = clBuildProgram(program, 1, &device, options, NULL, NULL);
  if (*code == CL_SUCCESS)
    return program;
  if (program)
    clReleaseProgram(program);
  return NULL;
}
