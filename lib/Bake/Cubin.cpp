#include "Bake/Cubin.h"

#include "Support/Text.h"
#include "runtime/opencl/Device.h"
#include "runtime/opencl/DriverBinary.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <optional>

namespace clc {
namespace {

/// Calls nvPTXCompiler`name` in the library with which the driver itself compiles PTX.
template <typename... Arguments>
bool callCompiler(const std::string &name, Arguments... arguments) {
  static void *const library = dlopen("libnvidia-ptxjitcompiler.so.1", RTLD_NOW);
  void *function = library ? dlsym(library, ("nvPTXCompiler" + name).c_str()) : nullptr;
  return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

std::string architectureOf(cl_device_id device) {
  cl_uint major = 0, minor = 0;
  clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major, nullptr);
  clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor, &minor, nullptr);
  return "sm_" + std::to_string(10 * major + minor);
}

std::optional<std::string> assemble(const std::string &ptx, cl_device_id device) {
  void *compiler = nullptr;
  if (!callCompiler("Create", &compiler, ptx.size(), ptx.c_str()))
    return std::nullopt;
  // What driver 580 passes. Without the second, a variable in local memory could be at NULL.
  std::string target = "--gpu-name=" + architectureOf(device);
  std::array options = {target.c_str(), "--reserve-null-pointer", "-pic=false"};
  std::size_t size = 0;
  bool isMade = callCompiler("Compile", compiler, int{options.size()}, options.data()) &&
                callCompiler("GetCompiledProgramSize", compiler, &size);
  std::string cubin(size, '\0');
  isMade = isMade && callCompiler("GetCompiledProgram", compiler, cubin.data());
  callCompiler("Destroy", &compiler);
  return isMade ? std::optional(std::move(cubin)) : std::nullopt;
}

/// The driver passes such an option on to its compiler of PTX, in a spelling that only it knows.
bool steersCompilerOfPtx(std::string_view option) {
  return option.starts_with("-cl-nv-") || option == "-cl-opt-disable" || option == "-g";
}

bool isTaken(cl_context context, cl_device_id device, std::string &cubin) {
  cl_int code = CL_SUCCESS;
  Bytes bytes = {reinterpret_cast<unsigned char *>(cubin.data()), cubin.size()};
  cl_program program = clc_load_binary(context, device, bytes, "", &code);
  return program && clReleaseProgram(program) == CL_SUCCESS;
}

} // namespace

std::string preferCubin(cl_context context, cl_device_id device, std::string binary,
                        std::string_view options) {
  if (!clc_is_on_platform(device, CLC_NVIDIA) ||
      std::ranges::any_of(split(options, " \t\r\n"), steersCompilerOfPtx))
    return binary;
  std::optional<std::string> cubin = assemble(binary, device);
  return cubin && isTaken(context, device, *cubin) ? std::move(*cubin) : std::move(binary);
}

} // namespace clc
