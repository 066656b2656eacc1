#include "Range.h"

#include "runtime/base/Status.h"

#include <string.h>

static uint32_t smaller(uint32_t first, uint32_t second) { return first < second ? first : second; }

/// A kernel of OpenCL C 1.2 may rely on groups of one size, so this divides `size`. Each local size
/// costs a pipeline, so a fair power of two beats a larger divisor.
static uint32_t chooseDivisor(uint32_t size, uint32_t limit) {
  uint32_t divisor = size & (0 - size);
  while (divisor > limit)
    divisor /= 2;
  if (divisor >= smaller(32, limit) || divisor == size)
    return divisor ? divisor : 1;
  for (divisor = smaller(size, limit); size % divisor != 0;)
    --divisor;
  return divisor;
}

static bool fitsDevice(const uint32_t *local, const VkPhysicalDeviceLimits *limits) {
  for (int i = 0; i < 3; ++i)
    if (local[i] == 0 || local[i] > limits->maxComputeWorkGroupSize[i])
      return false;
  return (uint64_t)local[0] * local[1] * local[2] <= limits->maxComputeWorkGroupInvocations;
}

static void chooseLocalSize(const Kernel *kernel, const VkPhysicalDeviceLimits *limits,
                            Range *range) {
  const uint32_t *wanted = kernel->requiredSize[0] ? kernel->requiredSize : kernel->hintedSize;
  bool divides = fitsDevice(wanted, limits);
  for (int i = 0; divides && i < 3; ++i)
    divides = range->global[i] % wanted[i] == 0;
  if (divides || kernel->requiredSize[0]) {
    memcpy(range->local, wanted, sizeof range->local);
    return;
  }
  uint32_t left = smaller(256, limits->maxComputeWorkGroupInvocations);
  for (int i = 0; i < 3; ++i) {
    uint32_t limit = smaller(left, limits->maxComputeWorkGroupSize[i]);
    bool leavesRoom = i == 0 && range->global[1] > 1;
    range->local[i] = chooseDivisor(range->global[i], leavesRoom ? smaller(32, limit) : limit);
    left /= range->local[i];
  }
}

static clc_status checkLocalSize(const Kernel *kernel, const VkPhysicalDeviceLimits *limits,
                                 const uint32_t *local, clc_error *error) {
  const uint32_t *required = kernel->requiredSize, *most = limits->maxComputeWorkGroupSize;
  if (required[0] && memcmp(local, required, sizeof kernel->requiredSize) != 0)
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "kernel '%s' requires a local size of %ux%ux%u",
                    kernel->name, required[0], required[1], required[2]);
  if (fitsDevice(local, limits))
    return CLC_OK;
  return CLC_FAIL(CLC_INVALID_ARGUMENT, error,
                  "kernel '%s' has a local size of %ux%ux%u, but the device takes from 1x1x1 to "
                  "%ux%ux%u, and %u work-items in all",
                  kernel->name, local[0], local[1], local[2], most[0], most[1], most[2],
                  limits->maxComputeWorkGroupInvocations);
}

clc_status clc_vk_settle_range(const clc_vk_range *given, const Kernel *kernel,
                               const VkPhysicalDeviceLimits *limits, Range *range,
                               clc_error *error) {
  if (given->dimensions < 1 || given->dimensions > 3)
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "a range has 1 to 3 dimensions, not %u",
                    given->dimensions);
  *range = (Range){{1, 1, 1}, {1, 1, 1}};
  bool hasLocal = false;
  for (uint32_t i = 0; i < given->dimensions; ++i) {
    range->global[i] = (uint32_t)given->global[i];
    range->local[i] = (uint32_t)given->local[i];
    range->offset[i] = (uint32_t)given->offset[i];
    if (range->global[i] != given->global[i] || range->local[i] != given->local[i] ||
        given->offset[i] > UINT32_MAX - range->global[i])
      return CLC_FAIL(CLC_INVALID_ARGUMENT, error,
                      "the range of kernel '%s' does not fit in 32 bits", kernel->name);
    hasLocal |= range->local[i] != 0;
  }
  if (!hasLocal)
    chooseLocalSize(kernel, limits, range);
  clc_status status = checkLocalSize(kernel, limits, range->local, error);
  for (int i = 0; status == CLC_OK && i < 3; ++i) {
    range->whole[i] = range->global[i] / range->local[i];
    range->rest[i] = range->global[i] % range->local[i];
  }
  return status;
}
