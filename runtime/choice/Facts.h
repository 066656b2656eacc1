// What a device can run. The runtime asks the driver for the facts, the tools take them from a
// description, and both judge them by the rules here.

#ifndef CLC_RUNTIME_CHOICE_FACTS_H
#define CLC_RUNTIME_CHOICE_FACTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Containers hold these numbers.
typedef enum LimitKind {
  LocalMemorySize,
  WorkGroupItems,
  WorkItemsInX,
  WorkItemsInY,
  WorkItemsInZ,
  ParameterSize,
  ConstantArguments,
  ConstantBufferSize,
  Samplers,
  PipeArguments,
  ReadImages,
  WriteImages,
  WritableImages,
  // These three are sets of bits.
  SubGroupSizes, ///< Of subGroupBit.
  FloatConfiguration,
  FenceCapabilities,
  Generation, ///< Of NVIDIA's GPUs: 86 for a compute capability of 8.6.
  LimitKindCount
} LimitKind;

static inline bool isSetOfBits(LimitKind kind) {
  return kind >= SubGroupSizes && kind <= FenceCapabilities;
}

#define CLC_UNKNOWN_LIMIT UINT64_MAX

/// A text is null if the device does not give it. A list is separated by white space.
typedef struct DeviceFacts {
  const char *platform, *vendor, *version, *profile;
  const char *intermediateLanguages, *extensions, *features;
  const char *language;  ///< CL_DEVICE_OPENCL_C_VERSION
  const char *languages; ///< CL_DEVICE_OPENCL_C_ALL_VERSIONS, as "1.2 3.0".
  uint32_t addressBits;
  bool hasImages;
  bool isProcessor;                ///< Its type is CL_DEVICE_TYPE_CPU.
  uint64_t limits[LimitKindCount]; ///< As the driver reports them.
} DeviceFacts;

// A version is 100 * MAJOR + 10 * MINOR, or 0 for none.

unsigned clc_opencl_version(const DeviceFacts *device);
/// The highest; some drivers list only that, yet take the older ones.
unsigned clc_spirv_version(const DeviceFacts *device);

bool clc_has_language(const DeviceFacts *device, unsigned version);
/// `name` is an extension or an optional feature of OpenCL C 3.0.
bool clc_has_feature(const DeviceFacts *device, const char *name);
/// What the device really allows.
uint64_t clc_limit_of(const DeviceFacts *device, LimitKind kind);
bool clc_meets_limit(const DeviceFacts *device, LimitKind kind, uint64_t need);

/// The device's property, such as "CL_DEVICE_LOCAL_MEM_SIZE".
const char *clc_limit_name(LimitKind kind);

/// Of the sizes above 32, only 64 and 128 have a bit of their own.
static inline uint64_t subGroupBit(uint64_t size) {
  return (uint64_t)1 << (size <= 32 ? size : size == 64 ? 33 : size == 128 ? 34 : 35);
}

typedef struct Vendor {
  char name[64];
} Vendor;

/// Whose driver it is: "intel", "nvidia", "pocl"; "mesa/amd" for a driver that serves several
/// makers' GPUs; the device's own text for an unknown one; "" if that is missing too.
Vendor clc_vendor_of(const DeviceFacts *device);

#ifdef __cplusplus
}
#endif

#endif
