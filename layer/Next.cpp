#include "layer/Next.h"

cl_icd_dispatch clc::layer::next;

using clc::layer::next;
using Notify = void(CL_CALLBACK *)(cl_program, void *);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clBuildProgram(cl_program a, cl_uint b, const cl_device_id *c, const char *d, Notify e,
                      void *f) {
  return next.clBuildProgram(a, b, c, d, e, f);
}

cl_int clCompileProgram(cl_program a, cl_uint b, const cl_device_id *c, const char *d, cl_uint e,
                        const cl_program *f, const char **g, Notify h, void *i) {
  return next.clCompileProgram(a, b, c, d, e, f, g, h, i);
}

cl_kernel clCreateKernel(cl_program a, const char *b, cl_int *c) {
  return next.clCreateKernel(a, b, c);
}

cl_int clCreateKernelsInProgram(cl_program a, cl_uint b, cl_kernel *c, cl_uint *d) {
  return next.clCreateKernelsInProgram(a, b, c, d);
}

cl_program clCreateProgramWithBinary(cl_context a, cl_uint b, const cl_device_id *c,
                                     const size_t *d, const unsigned char **e, cl_int *f,
                                     cl_int *g) {
  return next.clCreateProgramWithBinary(a, b, c, d, e, f, g);
}

cl_program clCreateProgramWithIL(cl_context a, const void *b, size_t c, cl_int *d) {
  return next.clCreateProgramWithIL(a, b, c, d);
}

cl_program clCreateProgramWithSource(cl_context a, cl_uint b, const char **c, const size_t *d,
                                     cl_int *e) {
  return next.clCreateProgramWithSource(a, b, c, d, e);
}

cl_int clGetContextInfo(cl_context a, cl_context_info b, size_t c, void *d, size_t *e) {
  return next.clGetContextInfo(a, b, c, d, e);
}

cl_int clGetDeviceInfo(cl_device_id a, cl_device_info b, size_t c, void *d, size_t *e) {
  return next.clGetDeviceInfo(a, b, c, d, e);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id a, const char *b) {
  return next.clGetExtensionFunctionAddressForPlatform(a, b);
}

cl_int clGetKernelArgInfo(cl_kernel a, cl_uint b, cl_kernel_arg_info c, size_t d, void *e,
                          size_t *f) {
  return next.clGetKernelArgInfo(a, b, c, d, e, f);
}

cl_int clGetKernelInfo(cl_kernel a, cl_kernel_info b, size_t c, void *d, size_t *e) {
  return next.clGetKernelInfo(a, b, c, d, e);
}

cl_int clGetKernelSubGroupInfo(cl_kernel a, cl_device_id b, cl_kernel_sub_group_info c, size_t d,
                               const void *e, size_t f, void *g, size_t *h) {
  return next.clGetKernelSubGroupInfo(a, b, c, d, e, f, g, h);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel a, cl_device_id b, cl_kernel_work_group_info c, size_t d,
                                void *e, size_t *f) {
  return next.clGetKernelWorkGroupInfo(a, b, c, d, e, f);
}

cl_int clGetPlatformInfo(cl_platform_id a, cl_platform_info b, size_t c, void *d, size_t *e) {
  return next.clGetPlatformInfo(a, b, c, d, e);
}

cl_int clGetProgramBuildInfo(cl_program a, cl_device_id b, cl_program_build_info c, size_t d,
                             void *e, size_t *f) {
  return next.clGetProgramBuildInfo(a, b, c, d, e, f);
}

cl_int clGetProgramInfo(cl_program a, cl_program_info b, size_t c, void *d, size_t *e) {
  return next.clGetProgramInfo(a, b, c, d, e);
}

cl_program clLinkProgram(cl_context a, cl_uint b, const cl_device_id *c, const char *d, cl_uint e,
                         const cl_program *f, Notify g, void *h, cl_int *i) {
  return next.clLinkProgram(a, b, c, d, e, f, g, h, i);
}

cl_int clReleaseContext(cl_context a) { return next.clReleaseContext(a); }

cl_int clReleaseKernel(cl_kernel a) { return next.clReleaseKernel(a); }

cl_int clReleaseProgram(cl_program a) { return next.clReleaseProgram(a); }

cl_int clRetainProgram(cl_program a) { return next.clRetainProgram(a); }

cl_int clSetProgramSpecializationConstant(cl_program a, cl_uint b, size_t c, const void *d) {
  return next.clSetProgramSpecializationConstant(a, b, c, d);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
