// A list of platforms, devices or kernels.

#ifndef CLC_LAYER_KEYS_LISTOF_H
#define CLC_LAYER_KEYS_LISTOF_H

#include "clc-tools/runtime.h"

#include <vector>

namespace clc {

/// Calls one of OpenCL's functions that take a capacity, a list and a place for the count.
template <typename Id>
std::vector<Id> listOf(auto call) {
  cl_uint count = 0;
  if (call(0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<Id> ids(count);
  return call(count, ids.data(), nullptr) == CL_SUCCESS ? ids : std::vector<Id>();
}

} // namespace clc

#endif
