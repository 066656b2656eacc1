// The functions by which an ICD loader takes up a layer. Calls that are not hooked go straight to
// the next one. The layer is never unloaded, and does nothing at exit unless it watches launches.

#include "layer/Cache.h"
#include "layer/Hooks.h"
#include "layer/Programs.h"
#include "layer/Watch.h"

#include <cstring>

using namespace clc::layer;

namespace {

// Of cl_loader_layers. Debian 12's header lacks the newer two functions.
constexpr cl_uint apiVersionQuery = 0x4240, nameQuery = 0x4241, apiVersion = 100;

cl_icd_dispatch calls;
thread_local bool hasMetItself;

/// Shows whether a call that goes down the chain of layers comes by here.
cl_int CL_API_CALL unloadCompiler(cl_platform_id platform) {
  hasMetItself = true;
  return platform ? clUnloadPlatformCompiler(platform) : CL_INVALID_PLATFORM;
}

/// Named twice in OPENCL_LAYERS, the layer would come to call itself. A loader that was closed and
/// opened again starts a new chain.
bool isInChain(const cl_icd_dispatch &below) {
  hasMetItself = false;
  if (calls.clUnloadPlatformCompiler)
    below.clUnloadPlatformCompiler(nullptr);
  return hasMetItself;
}

cl_int start(cl_uint count, const cl_icd_dispatch *below, cl_uint *ourCount,
             const cl_icd_dispatch **ours) {
  constexpr cl_uint needed =
      offsetof(cl_icd_dispatch, clSetProgramSpecializationConstant) / sizeof(void *) + 1;
  if (!below || !ourCount || !ours || count < needed || isInChain(*below))
    return CL_INVALID_VALUE;
  *ourCount = std::min<cl_uint>(count, sizeof calls / sizeof(void *));
  std::memcpy(&next, below, *ourCount * sizeof(void *));
  calls = next;
  calls.clUnloadPlatformCompiler = unloadCompiler;
  hookBuilds(calls);
  hookExtensions(calls);
  hookLifetimes(calls);
  hookQueries(calls);
  if (isProfiling() || isChecking())
    hookWaits(calls);
  if (isProfiling())
    hookProfile(calls);
  if (isChecking()) {
    hookCheckedLaunches(calls);
    hookCheckedPrograms(calls);
  }
  noteVariablesAtStart();
  *ours = &calls;
  return CL_SUCCESS;
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

cl_int CL_API_CALL clGetLayerInfo(cl_uint query, size_t capacity, void *value, size_t *size) {
  Reply reply = {capacity, value, size};
  if (query == apiVersionQuery)
    return reply.bytes({reinterpret_cast<const char *>(&apiVersion), sizeof apiVersion});
  constexpr char name[] = "clc-tools";
  return query == nameQuery ? reply.bytes({name, sizeof name}) : CL_INVALID_VALUE;
}

cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch *below, cl_uint *ourCount,
                               const cl_icd_dispatch **ours) {
  return start(count, below, ourCount, ours);
}

/// No property is defined yet, and none could matter to a layer that holds no resource.
cl_int CL_API_CALL clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *below,
                                             cl_uint *ourCount, const cl_icd_dispatch **ours,
                                             const cl_properties * /*properties*/) {
  return start(count, below, ourCount, ours);
}

cl_int CL_API_CALL clDeinitLayer() {
  stopWatching();
  return guarded<abandonPrograms>();
}
}
#pragma GCC visibility pop
