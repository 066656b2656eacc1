// An application calls the functions of extensions at the driver's own addresses, past the loader.
// Those that take a program must be given its twin.

#include "layer/Hooks.h"
#include "layer/Programs.h"
#include "layer/Watch.h"

#include <atomic>

namespace clc::layer {
namespace {

std::atomic<bool> isUnknownCallInUse;

void *driversFunction(cl_program program, const char *name) {
  Devices devices = devicesOf(contextOf(program));
  cl_platform_id platform = nullptr;
  if (!devices.empty())
    clGetDeviceInfo(devices[0], CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                    static_cast<void *>(&platform), nullptr);
  return platform ? clGetExtensionFunctionAddressForPlatform(platform, name) : nullptr;
}

/// The first parameter is a device or a queue.
template <Name Called, typename... Rest>
cl_int CL_API_CALL callWithTwin(void *first, cl_program handle, const char *symbol, Rest... rest) {
  using Function = cl_int CL_API_CALL(void *, cl_program, const char *, Rest...);
  auto *function = reinterpret_cast<Function *>(driversFunction(handle, Called.text));
  return function ? function(first, codeOf(handle), symbol, rest...) : CL_INVALID_PROGRAM;
}

template <Name Called, typename... Rest>
void *wrapperIf(std::string_view name) {
  return name == Called.text ? reinterpret_cast<void *>(guarded<callWithTwin<Called, Rest...>>)
                             : nullptr;
}

/// Its last parameters are those of any command.
template <Name Called, typename... Middle>
void *commandIf(std::string_view name) {
  return wrapperIf<Called, cl_bool, Middle..., cl_uint, const cl_event *, cl_event *>(name);
}

void *wrap(void *function, const char *name) {
  if (isChecking() && name && name == std::string_view("clCreateProgramWithILKHR"))
    return reinterpret_cast<void *>(guarded<createWithSpirv>);
  if (!function)
    return nullptr;
  for (void *wrapper :
       {wrapperIf<"clGetDeviceFunctionPointerINTEL", cl_ulong *>(name),
        wrapperIf<"clGetDeviceGlobalVariablePointerINTEL", size_t *, void **>(name),
        commandIf<"clEnqueueReadGlobalVariableINTEL", size_t, size_t, void *>(name),
        commandIf<"clEnqueueWriteGlobalVariableINTEL", size_t, size_t, const void *>(name),
        commandIf<"clEnqueueReadHostPipeINTEL", void *, size_t>(name),
        commandIf<"clEnqueueWriteHostPipeINTEL", const void *, size_t>(name)})
    if (wrapper)
      return wrapper;
  std::string_view text = name;
  for (std::string_view word : {"Program", "Variable", "FunctionPointer", "ProfileData"})
    if (text.find(word) != text.npos && !text.starts_with("clCreateProgram"))
      isUnknownCallInUse = true;
  return function;
}

void *CL_API_CALL findFunction(const char *name) {
  return wrap(clGetExtensionFunctionAddress(name), name);
}

void *CL_API_CALL findFunctionOfPlatform(cl_platform_id platform, const char *name) {
  return wrap(clGetExtensionFunctionAddressForPlatform(platform, name), name);
}

} // namespace

bool mayBypassTwins() { return isUnknownCallInUse; }

void hookExtensions(cl_icd_dispatch &calls) {
  isUnknownCallInUse = false;
  calls.clGetExtensionFunctionAddress = findFunction;
  calls.clGetExtensionFunctionAddressForPlatform = findFunctionOfPlatform;
}

} // namespace clc::layer
