#include "FakeDriver.h"

#include <cstring>

namespace clc::test {
namespace {

using Notify = void (*)(cl_program, void *);

struct Program {
  FakeDriver &driver;
  std::string text;
  bool isBinary = false;
  std::atomic<cl_build_status> status = CL_BUILD_NONE;
  std::atomic<int> references = 1;
};

FakeDriver &driverOf(void *handle) { return *static_cast<FakeDriver *>(handle); }
/// A kernel's handle points to a pointer to its program.
Program &programOf(cl_kernel kernel) { return **reinterpret_cast<Program **>(kernel); }
Program &programOf(cl_program program) { return *reinterpret_cast<Program *>(program); }

cl_int reply(const std::string &text, size_t /*capacity*/, void *value, size_t *size) {
  if (value)
    std::memcpy(value, text.c_str(), text.size() + 1);
  if (size)
    *size = text.size() + 1;
  return CL_SUCCESS;
}

template <typename T>
cl_int replyWith(T answer, size_t /*capacity*/, void *value, size_t *size) {
  if (value)
    *static_cast<T *>(value) = answer;
  if (size)
    *size = sizeof(T); // NOLINT(bugprone-sizeof-expression): a handle is a pointer.
  return CL_SUCCESS;
}

cl_int replyHugely(size_t /*capacity*/, void * /*value*/, size_t *size) {
  *size = SIZE_MAX;
  return CL_SUCCESS;
}

cl_program create(cl_context context, std::string text, bool isBinary, cl_int *code) {
  if (code)
    *code = CL_SUCCESS;
  ++driverOf(context).livePrograms;
  return reinterpret_cast<cl_program>(new Program{driverOf(context), std::move(text), isBinary});
}

cl_int release(Program &program) {
  if (--program.references == 0) {
    --program.driver.livePrograms;
    delete &program;
  }
  return CL_SUCCESS;
}

cl_int build(cl_program handle, Notify notify, void *data) {
  FakeDriver &driver = programOf(handle).driver;
  auto work = [=, &driver] {
    driver.compiles += programOf(handle).isBinary ? 0 : 1;
    programOf(handle).status = CL_BUILD_SUCCESS;
    if (notify)
      notify(handle, data);
  };
  if (notify && driver.callsBackLater)
    driver.background = std::jthread(work);
  else
    work();
  return CL_SUCCESS;
}

cl_kernel createKernel(cl_program program, const char * /*name*/, cl_int * /*code*/) {
  if (programOf(program).status != CL_BUILD_SUCCESS)
    return nullptr;
  ++programOf(program).references;
  ++programOf(program).driver.kernelsMade;
  return reinterpret_cast<cl_kernel>(new Program *(&programOf(program)));
}

void addQueries(cl_icd_dispatch &calls) {
  calls.clGetPlatformInfo = [](cl_platform_id platform, cl_uint, auto... rest) {
    return reply(driverOf(platform).platformName, rest...);
  };
  calls.clGetDeviceInfo = [](cl_device_id device, cl_uint query, auto... rest) {
    if (query == CL_DEVICE_NAME || query == CL_DEVICE_VENDOR || query == CL_DEVICE_VERSION ||
        query == CL_DRIVER_VERSION)
      return reply("fake", rest...);
    if (query == CL_DEVICE_ADDRESS_BITS)
      return replyWith(cl_uint{64}, rest...);
    return query == CL_DEVICE_PLATFORM ? replyWith(device, rest...) : CL_INVALID_VALUE;
  };
  calls.clGetContextInfo = [](cl_context context, cl_uint query, auto... rest) {
    if (query == driverOf(context).hugeAnswer)
      return replyHugely(rest...);
    return replyWith(context, rest...);
  };
  calls.clGetProgramInfo = [](cl_program handle, cl_uint query, size_t capacity, void *value,
                              size_t *size) {
    Program &program = programOf(handle);
    if (query == CL_PROGRAM_BINARIES) {
      ++program.driver.binariesGiven;
      program.text.copy(*static_cast<char **>(value), program.text.size());
      return CL_SUCCESS;
    }
    if (query == CL_PROGRAM_CONTEXT || query == CL_PROGRAM_DEVICES)
      return replyWith(&program.driver, capacity, value, size);
    if (query == CL_PROGRAM_REFERENCE_COUNT)
      return replyWith(program.references.load(), capacity, value, size);
    return query == CL_PROGRAM_NUM_DEVICES ? replyWith(cl_uint{1}, capacity, value, size)
           : query == CL_PROGRAM_BINARY_SIZES
               ? replyWith(program.text.size(), capacity, value, size)
               : reply(program.text, capacity, value, size);
  };
  calls.clGetProgramBuildInfo = [](cl_program program, cl_device_id, cl_uint query, auto... rest) {
    if (query == programOf(program).driver.hugeAnswer)
      return replyHugely(rest...);
    return query == CL_PROGRAM_BUILD_STATUS ? replyWith(programOf(program).status.load(), rest...)
                                            : CL_INVALID_VALUE;
  };
  calls.clGetKernelInfo = [](cl_kernel kernel, cl_uint query, auto... rest) {
    return query == CL_KERNEL_FUNCTION_NAME ? reply(programOf(kernel).text, rest...)
                                            : CL_INVALID_VALUE;
  };
  calls.clGetKernelArgInfo = [](auto...) { return CL_INVALID_ARG_INDEX; };
  calls.clGetKernelWorkGroupInfo = [](auto...) { return CL_INVALID_VALUE; };
  calls.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform,
                                                      const char *) -> void * { return platform; };
}

} // namespace

cl_icd_dispatch fakeCalls() {
  cl_icd_dispatch calls = {};
  addQueries(calls);
  calls.clUnloadPlatformCompiler = [](cl_platform_id) { return CL_INVALID_PLATFORM; };
  calls.clCreateProgramWithSource = [](cl_context context, cl_uint, const char **texts,
                                       const size_t *sizes, cl_int *code) {
    return create(context, {*texts, sizes ? *sizes : std::strlen(*texts)}, false, code);
  };
  calls.clCreateProgramWithIL = [](cl_context context, const void *il, size_t size, cl_int *code) {
    return create(context, {static_cast<const char *>(il), size}, false, code);
  };
  calls.clCreateProgramWithBinary = [](cl_context context, cl_uint, const cl_device_id *,
                                       const size_t *sizes, const unsigned char **binaries,
                                       cl_int *, cl_int *code) {
    return create(context, {*binaries, *binaries + *sizes}, true, code);
  };
  calls.clSetProgramSpecializationConstant = [](auto...) { return CL_SUCCESS; };
  calls.clBuildProgram = [](cl_program program, auto, auto, auto, Notify notify, void *data) {
    return build(program, notify, data);
  };
  calls.clCompileProgram = [](cl_program program, auto...) {
    return build(program, nullptr, nullptr);
  };
  calls.clRetainProgram = [](cl_program program) {
    ++programOf(program).references;
    return CL_SUCCESS;
  };
  calls.clReleaseProgram = [](cl_program program) { return release(programOf(program)); };
  calls.clCreateKernel = createKernel;
  calls.clCreateKernelsInProgram = [](cl_program program, cl_uint, cl_kernel *kernels,
                                      cl_uint *count) {
    if (kernels)
      *kernels = createKernel(program, nullptr, nullptr);
    return replyWith(cl_uint{1}, 0, count, nullptr);
  };
  calls.clReleaseKernel = [](cl_kernel kernel) {
    Program &program = programOf(kernel);
    delete reinterpret_cast<Program **>(kernel);
    return release(program);
  };
  return calls;
}

} // namespace clc::test
