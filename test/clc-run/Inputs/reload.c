// Opens the loader twice, builds a program that needs the macro OURS, and closes the loader with
// the program unreleased.

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>

#define CALL(name) ((__typeof__(name) *)dlsym(loader, #name))

int main(void) {
  for (int round = 0; round < 2; ++round) {
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_platform_id platform;
    cl_device_id device;
    CALL(clGetPlatformIDs)(1, &platform, NULL);
    CALL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    const char *text = "kernel void k(global int *o) { *o = OURS; }";
    cl_program program = CALL(clCreateProgramWithSource)(context, 1, &text, NULL, NULL);
    printf("build %d\n", CALL(clBuildProgram)(program, 0, NULL, "", NULL, NULL));
    dlclose(loader);
  }
}
