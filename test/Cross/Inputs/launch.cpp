// Opens kernels.cl's container through the generated headers, and runs it if there is a device.

#ifdef _WIN32
#include <windows.h> // For its macros, such as min and max.
#endif

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <clc-tools/reader.hpp>
#include <clc-tools/runtime.h>

#include "kernels.h"
#include "kernels.hpp"

#include <iostream>

int main() {
  auto pack = clc::Pack::openMemory(kernels::data, kernels::size);
  clc_argument params = pack.arguments(pack.kernels()[0])[kernels_sum_arg_params];
  std::cout << "Params: " << params.pointee_size << ' ' << sizeof(kernels::Params) << '\n';

  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
    return 0;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  cl_long sum = 0;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof sum, nullptr, nullptr);

  clc_program *program;
  cl_kernel kernel;
  clc_program_create(pack.get(), 0, &program);
  kernels::set_bias(program, 4000);
  if (clc_program_build(program, context, device, nullptr) != CLC_OK ||
      clc_program_create_kernel(program, kernels::sum::name, &kernel) != CLC_OK) {
    std::cerr << clc_program_log(program);
    return 1;
  }
  kernels::Params values{-1, 50000000002, {{0, 0, 30}}};
  cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, &values, nullptr);
  cl_int status =
      kernels::sum(kernel)(queue, 1, buffer, input, cl_char{-10}, cl_ulong{600000000000});
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof sum, &sum, 0, nullptr, nullptr);
  std::cout << "sum: " << status << ' ' << sum << '\n';
}
