// A stand-in for drivers that no test machine has. FakeOpenCL.cpp defines the OpenCL calls that a
// build makes, which then take the place of the loader's.

#ifndef CLC_TEST_RUNTIME_FAKEOPENCL_H
#define CLC_TEST_RUNTIME_FAKEOPENCL_H

#include "clc-tools/runtime.h"

#include <map>
#include <string>
#include <vector>

namespace clc::test {

using Properties = std::map<cl_device_info, std::string>;

template <typename T>
std::string bytesOf(const T &value) {
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

inline Properties device(const char *version, const char *il, const char *extensions = "") {
  return {{CL_DEVICE_VERSION, version},
          {CL_DEVICE_IL_VERSION, il},
          {CL_DEVICE_EXTENSIONS, extensions},
          {CL_DEVICE_PROFILE, "FULL_PROFILE"},
          {CL_DEVICE_ADDRESS_BITS, bytesOf(cl_uint{64})}};
}

inline cl_device_id idOf(Properties &device) { return reinterpret_cast<cl_device_id>(&device); }

/// Serves as the platform, the context and every program.
struct FakeDriver {
  bool hasIlExtension = true;
  cl_int ilStatus = CL_SUCCESS;
  std::map<cl_platform_info, std::string> platform;
  cl_device_id builtFor = nullptr;
  std::string binary = "BINARY"; ///< What it gives for every program.
  std::string refusedBinary;
  /// Each call's name, with the text or value that it was given.
  std::vector<std::string> calls;
  int livePrograms = 0;
};

} // namespace clc::test

#endif
