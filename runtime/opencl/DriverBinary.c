#include "DriverBinary.h"

#include "Device.h"

#include <stdlib.h>
#include <string.h>

bool clc_is_pocl(cl_device_id device) {
  // A variable can give its platform any name.
  char *version = clc_platform_text(device, CL_PLATFORM_VERSION);
  bool saysSo = version && strstr(version, "PoCL");
  free(version);
  return saysSo || clc_is_on_platform(device, CLC_POCL);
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

cl_program clc_create_from_binaries(cl_context context, cl_uint count, const cl_device_id *devices,
                                    const Bytes *binaries, cl_int *code) {
  size_t *sizes = calloc(count, sizeof *sizes);
  const unsigned char **starts = (const unsigned char **)calloc(count, sizeof *starts);
  cl_int *codes = calloc(count, sizeof *codes);
  cl_program program = NULL;
  *code = CL_OUT_OF_HOST_MEMORY;
  if (sizes && starts && codes) {
    for (cl_uint i = 0; i < count; ++i) {
      sizes[i] = binaries[i].size;
      starts[i] = binaries[i].data;
    }
    program = clCreateProgramWithBinary(context, count, devices, sizes, starts, codes, code);
    for (cl_uint i = 0; i < count && *code == CL_SUCCESS; ++i)
      *code = codes[i];
  }
  free(sizes);
  free((void *)starts);
  free(codes);
  return program;
}

cl_program clc_load_binary(cl_context context, cl_device_id device, Bytes binary,
                           const char *options, cl_int *code) {
  cl_program program = clc_create_from_binaries(context, 1, &device, &binary, code);
  if (*code == CL_SUCCESS)
    *code = clBuildProgram(program, 1, &device, options, NULL, NULL);
  if (*code == CL_SUCCESS)
    return program;
  if (program)
    clReleaseProgram(program);
  return NULL;
}
