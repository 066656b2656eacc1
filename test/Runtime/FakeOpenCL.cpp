#include "FakeOpenCL.h"

#include <cstdint>

using namespace clc::test;

namespace {

FakeDriver &driverOf(void *handle) { return *static_cast<FakeDriver *>(handle); }

cl_program create(cl_context context, std::string call, cl_int result, cl_int *status) {
  driverOf(context).calls.push_back(std::move(call));
  *status = result;
  if (result != CL_SUCCESS)
    return nullptr;
  ++driverOf(context).livePrograms;
  return reinterpret_cast<cl_program>(context);
}

std::string textOf(const void *bytes, size_t size) {
  return {static_cast<const char *>(bytes), size};
}

cl_program createThroughExtension(cl_context context, const void *il, size_t size, cl_int *status) {
  return create(context, "clCreateProgramWithILKHR " + textOf(il, size), driverOf(context).ilStatus,
                status);
}

cl_int answer(const std::map<cl_uint, std::string> &properties, cl_uint name, size_t capacity,
              void *value, size_t *size) {
  auto found = properties.find(name);
  if (found == properties.end() || (value && capacity < found->second.size()))
    return CL_INVALID_VALUE;
  if (value)
    found->second.copy(static_cast<char *>(value), capacity);
  if (size)
    *size = found->second.size();
  return CL_SUCCESS;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t capacity, void *value,
                       size_t *size) {
  return answer(*reinterpret_cast<Properties *>(id), name, capacity, value, size);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity,
                         void *value, size_t *size) {
  return answer(driverOf(platform).platform, name, capacity, value, size);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
  bool isKnown =
      driverOf(platform).hasIlExtension && name == std::string("clCreateProgramWithILKHR");
  return isKnown ? reinterpret_cast<void *>(createThroughExtension) : nullptr;
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t size, cl_int *status) {
  return create(context, "clCreateProgramWithIL " + textOf(il, size), driverOf(context).ilStatus,
                status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *, cl_int *status) {
  std::string call = "clCreateProgramWithSource ";
  for (cl_uint i = 0; i < count; ++i)
    call += strings[i];
  return create(context, call, CL_SUCCESS, status);
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint id, size_t size,
                                          const void *value) {
  driverOf(program).calls.push_back("clSetProgramSpecializationConstant " + std::to_string(id) +
                                    " " + textOf(value, size));
  return CL_SUCCESS;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint, const cl_device_id *,
                                     const size_t *sizes, const unsigned char **binaries, cl_int *,
                                     cl_int *status) {
  std::string binary = textOf(*binaries, *sizes);
  return create(context, "clCreateProgramWithBinary " + binary,
                binary == driverOf(context).refusedBinary ? CL_INVALID_BINARY : CL_SUCCESS, status);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t capacity, void *value,
                        size_t *size) {
  const FakeDriver &driver = driverOf(program);
  if (name == CL_PROGRAM_BINARIES) {
    driver.binary.copy(*static_cast<char **>(value), driver.binary.size());
    return CL_SUCCESS;
  }
  return answer({{CL_PROGRAM_NUM_DEVICES, bytesOf(cl_uint{1})},
                 {CL_PROGRAM_DEVICES, bytesOf(reinterpret_cast<std::uintptr_t>(driver.builtFor))},
                 {CL_PROGRAM_BINARY_SIZES, bytesOf(driver.binary.size())}},
                name, capacity, value, size);
}

cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id *devices, const char *options,
                      void (*)(cl_program, void *), void *) {
  driverOf(program).builtFor = *devices;
  driverOf(program).calls.push_back(std::string("clBuildProgram ") + options);
  return CL_SUCCESS;
}

cl_int clGetProgramBuildInfo(cl_program, cl_device_id, cl_program_build_info, size_t, void *,
                             size_t *) {
  return CL_INVALID_VALUE;
}

cl_int clReleaseProgram(cl_program program) {
  --driverOf(program).livePrograms;
  return CL_SUCCESS;
}

// NOLINTEND(readability-identifier-naming)
