// The two functions by which the ICD loader takes up a layer. Calls that are not hooked go straight
// to the next one.

#include "Layer/Hooks.h"
#include "Layer/Programs.h"

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

#include <cstring>

using namespace clc::layer;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, size_t capacity, void *value, size_t *size) {
  Reply reply = {capacity, value, size};
  if (query == CL_LAYER_API_VERSION)
    return reply.bytes(bytesOf<cl_layer_api_version>(CL_LAYER_API_VERSION_100));
  return query == CL_LAYER_NAME ? reply.text("clc-tools") : CL_INVALID_VALUE;
}

cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch *below, cl_uint *ourCount,
                               const cl_icd_dispatch **ours) {
  static cl_icd_dispatch calls;
  // Named twice in OPENCL_LAYERS, the layer would come to call itself.
  if (!below || !ourCount || !ours || next.clBuildProgram)
    return CL_INVALID_VALUE;
  *ourCount = std::min<cl_uint>(count, sizeof calls / sizeof(void *));
  std::memcpy(&next, below, *ourCount * sizeof(void *));
  calls = next;
  hookBuilds(calls);
  hookLifetimes(calls);
  hookQueries(calls);
  *ours = &calls;
  return CL_SUCCESS;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
