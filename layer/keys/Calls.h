// Owners of OpenCL's objects, and both ends of its queries.

#ifndef CLC_LAYER_KEYS_CALLS_H
#define CLC_LAYER_KEYS_CALLS_H

#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include "clc-tools/runtime.h"
#include "runtime/base/System.h"

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

namespace clc::layer {

template <auto Release>
struct Releaser {
  void operator()(auto *object) const { Release(object); }
};

template <typename Handle, auto Release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Release>>;

using OwnedProgram = Owned<cl_program, clReleaseProgram>;
using Devices = std::vector<cl_device_id>;

/// Asks for the size, and then for the value. `query` takes the last three arguments of a call such
/// as clGetProgramInfo.
template <typename Container>
cl_int ask(Container &value, auto query) {
  std::size_t size = 0;
  cl_int code = query(0, nullptr, &size);
  value.resize(code == CL_SUCCESS ? size / sizeof(typename Container::value_type) : 0);
  if (!value.empty())
    code = query(size, static_cast<void *>(value.data()), nullptr);
  return code;
}

/// The same for a text. Empty if the query fails.
std::string askText(auto query) {
  std::string text;
  ask(text, query);
  return text.substr(0, text.find('\0'));
}

inline cl_context contextOf(cl_program program) {
  cl_context context = nullptr;
  clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), static_cast<void *>(&context),
                   nullptr);
  return context;
}

inline cl_uint referencesOf(cl_program program) {
  cl_uint count = 0;
  clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof count, &count, nullptr);
  return count;
}

inline Devices devicesOf(cl_context context) {
  Devices devices;
  if (context)
    ask(devices,
        [&](auto... rest) { return clGetContextInfo(context, CL_CONTEXT_DEVICES, rest...); });
  return devices;
}

/// For the runtime's calls that only read.
inline Bytes viewOf(std::string_view bytes) {
  return {reinterpret_cast<unsigned char *>(const_cast<char *>(bytes.data())), bytes.size()};
}

/// Where the caller of such a query wants its answer.
struct Reply {
  std::size_t capacity;
  void *value;
  std::size_t *size;

  cl_int bytes(std::string_view answer) const {
    if (value && capacity < answer.size())
      return CL_INVALID_VALUE;
    if (value)
      std::ranges::copy(answer, static_cast<char *>(value));
    if (size)
      *size = answer.size();
    return CL_SUCCESS;
  }
  cl_int text(const std::string &answer) const {
    return bytes({answer.c_str(), answer.size() + 1});
  }
};

template <typename T>
std::string bytesOf(const T &value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is a pointer.
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

} // namespace clc::layer

#endif
