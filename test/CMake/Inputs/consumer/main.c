/* Runs both kernels on the number 7 and prints the result. */

#include "filters.h"

#include <clc-tools/runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(call) ((call) == 0 ? (void)0 : (fputs(#call " failed\n", stderr), exit(1)))

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  REQUIRE(clGetPlatformIDs(1, &platform, NULL));
  REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);

  clc_pack *pack;
  clc_program *program;
  REQUIRE(clc_pack_open_memory(filters_data, filters_size, &pack, NULL));
  REQUIRE(clc_program_create(pack, 0, &program));
  REQUIRE(clc_program_build(program, context, device, NULL));

  cl_int value = 7;
  cl_mem data = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
  const uint32_t ordinals[] = {filters_kernel_scale, filters_kernel_shift};
  for (int i = 0; i < 2; ++i) {
    cl_kernel kernel;
    size_t one = 1;
    REQUIRE(clc_program_create_kernel_by_ordinal(program, ordinals[i], &kernel));
    REQUIRE(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&data));
    REQUIRE(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL));
  }
  REQUIRE(clEnqueueReadBuffer(queue, data, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  printf("%d\n", value);
  return 0;
}
