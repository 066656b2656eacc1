// Runs the kernels of filters.cl through their launchers, with the Khronos C++ bindings.

#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include "filters.hpp"

#include <cstdio>

int main() {
  cl::Context context(CL_DEVICE_TYPE_ALL);
  cl::CommandQueue queue(context);
  cl::Program program(clCreateProgramWithIL(context(), filters::data, filters::size, nullptr));
  std::printf("set: %d\n", filters::set_bias(program, 2000000));
  program.build();

  filters::Params params{1, {{0, 0, 10}}, {{0, 0}, {0, 300}}, 4000, {50000}};
  std::array<filters::Result, 4> results{};
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, sizeof results);
  cl::Kernel sum(program, filters::sum::name);
  cl_int status = filters::sum(sum)(queue, results.size(), buffer, params, 600000U, 2.0F,
                                    {{0, 10000000}}, cl::Local(2 * sizeof(cl_int)));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof results, results.data());
  std::printf("sum: %d %d %ld\n", status, results[3].flag, static_cast<long>(results[3].sum));

  // The same through plain handles.
  cl::Kernel shape(program, filters::shape::name);
  cl::Event done;
  auto range = filters::Range(1, 6).local(1, 3).offset(7).event(&done());
  status = filters::shape(shape.get())(queue.get(), range, buffer.get());
  done.wait();
  cl_uint digits = 0;
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof digits, &digits);
  std::printf("shape: %d %u\n", status, digits);
}
