// The least driver that a loader takes and whose build the layer can store; with APPLICATION, a
// program that makes such a build. One object is the platform, the device and all else.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <string.h>

#ifdef APPLICATION

int main(void) {
  cl_platform_id platform;
  clGetPlatformIDs(1, &platform, NULL);
  const char *text = "kernel void k(void) {}";
  cl_program program = clCreateProgramWithSource((cl_context)platform, 1, &text, NULL, NULL);
  return clBuildProgram(program, 0, NULL, "", NULL, NULL);
}

#else

static cl_icd_dispatch calls;
static cl_icd_dispatch *object = &calls;

static cl_int reply(const void *answer, size_t length, void *value, size_t *size) {
  if (value)
    memcpy(value, answer, length);
  if (size)
    *size = length;
  return CL_SUCCESS;
}

static cl_int info(void *handle, cl_uint query, size_t capacity, void *value, size_t *size) {
  switch (query) {
  case CL_CONTEXT_DEVICES:
  case CL_DEVICE_PLATFORM:
  case CL_PROGRAM_CONTEXT:
  case CL_PROGRAM_DEVICES:
    return reply(&handle, sizeof handle, value, size);
  case CL_DEVICE_ADDRESS_BITS:
  case CL_PROGRAM_NUM_DEVICES:
  case CL_PROGRAM_REFERENCE_COUNT:
    return reply(&(cl_uint){1}, sizeof(cl_uint), value, size);
  case CL_PROGRAM_BINARY_SIZES:
    return reply(&(size_t){1}, sizeof(size_t), value, size);
  case CL_PROGRAM_BINARIES:
    return CL_SUCCESS;
  default:
    return capacity > 0 && capacity < 11 ? CL_INVALID_VALUE : reply("cl_khr_icd", 11, value, size);
  }
}

#ifdef PATCHED
int patch(void) { return 1; }
#endif

static cl_int succeed() { return CL_SUCCESS; }
static cl_int refuse() { return CL_INVALID_VALUE; }
static void *create() { return &object; }

static void *load(void *context, cl_uint count, void *devices, void *sizes, void *binaries,
                  cl_int *codes, cl_int *code) {
  *code = CL_SUCCESS;
  return &object;
}

static cl_int list(cl_uint capacity, void **objects, cl_uint *count) {
  if (objects)
    *objects = &object;
  return reply(&(cl_uint){1}, sizeof(cl_uint), count, NULL);
}

static void *find(void *platform, const char *name) {
  return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)list
         : strcmp(name, "clGetPlatformInfo") == 0    ? (void *)info
                                                     : NULL;
}

void *clGetExtensionFunctionAddress(const char *name) {
  calls.clGetPlatformInfo = (void *)info;
  calls.clGetDeviceInfo = (void *)info;
  calls.clGetContextInfo = (void *)info;
  calls.clGetProgramInfo = (void *)info;
  calls.clGetDeviceIDs = (void *)refuse;
  calls.clGetProgramBuildInfo = (void *)refuse;
  calls.clCreateKernelsInProgram = (void *)refuse;
  calls.clCreateProgramWithSource = (void *)create;
  calls.clCreateProgramWithBinary = (void *)load;
  calls.clBuildProgram = (void *)succeed;
  calls.clReleaseProgram = (void *)succeed;
  calls.clGetExtensionFunctionAddressForPlatform = (void *)find;
  return find(NULL, name);
}

#endif
