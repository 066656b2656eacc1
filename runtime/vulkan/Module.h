// What a module for Vulkan says of itself, in Khronos's NonSemantic.ClspvReflection and in the
// strings of our compiler. Reading checks every id, offset and size, so the rest of the runtime can
// rely on them.

#ifndef CLC_RUNTIME_VULKAN_MODULE_H
#define CLC_RUNTIME_VULKAN_MODULE_H

#include "Needs.h"

#ifdef __cplusplus
extern "C" {
#endif

/// For an offset, a binding or an id that is not there.
#define CLC_ABSENT UINT32_MAX

enum { MaxParameters = 256, MaxPushSize = 4096, MaxUniformSize = 1 << 20 };

/// What is pushed for an image or a sampler, 4 bytes each.
typedef enum Detail { ChannelOrder, ChannelType, SamplerBits, DetailCount } Detail;

typedef struct Parameter {
  clc_vk_parameter described;
  bool isDescribed;
  bool isInUniform; ///< Else a value or a pointer is among the push constants.
  uint32_t offset;
  uint32_t binding;
  uint32_t specId, elementSize; ///< Of local memory.
  uint32_t details[DetailCount];
} Parameter;

typedef struct Kernel {
  const char *name;
  Parameter *parameters;
  uint32_t parameterCount;
  uint32_t localCount;                     ///< Of its parameters.
  uint32_t descriptorCount;                ///< The uniform buffer among them.
  uint32_t requiredSize[3], hintedSize[3]; ///< Zeros for none.
  uint32_t pushSize;
  uint32_t uniformSize, uniformBinding;
  uint32_t localSize; ///< Of its own variables.
  bool mayPrint;
} Kernel;

/// The push constants that all kernels share: six of three words, and three addresses.
typedef enum Pushed {
  GlobalOffset,
  EnqueuedLocalSize,
  GlobalSize,
  RegionOffset,
  GroupCount,
  RegionGroupOffset,
  ConstantsAddress,
  VariablesAddress,
  PrintAddress,
  PushedCount
} Pushed;

/// The specialization constants of a launch: the local size, and then this one.
enum { WorkDimensions = 3, ShapeCount };

typedef struct Constant {
  const char *name; ///< May be null.
  uint32_t id, size;
  uint64_t value;
} Constant;

typedef struct LiteralSampler {
  uint32_t binding, bits;
} LiteralSampler;

/// A pointer among the program-scope variables, to another of them.
typedef struct Relocation {
  uint32_t target, place;
} Relocation;

typedef struct PrintFormat {
  uint32_t id;
  const char *text;
  uint32_t *sizes; ///< Of its arguments: multiples of 4.
  uint32_t count;
} PrintFormat;

typedef struct Data {
  unsigned char *bytes;
  size_t size;
} Data;

typedef struct Reason {
  const char *kernel, *why;
  int kernelLength;
} Reason;

typedef struct Module {
  uint32_t *words; ///< All strings point into these.
  size_t wordCount;
  unsigned spirvMinor;

  NeedSet needs;
  Reason reasons[MaxNeeds]; ///< The first for each.

  uint32_t pushed[PushedCount]; ///< Offsets.
  uint32_t shapeIds[ShapeCount];
  Data constantData, variables;
  uint32_t printSize;

  Kernel *kernels; ///< By name.
  Constant *constants;
  LiteralSampler *samplers;
  Relocation *relocations;
  PrintFormat *formats; ///< By id.
  uint32_t kernelCount, constantCount, samplerCount, relocationCount, formatCount;
} Module;

/// Copies the bytes. The caller frees the module, also after a failure.
clc_status clc_vk_read_module(const void *bytes, size_t size, Module *module, clc_error *error);
void clc_vk_free_module(Module *module);

// These give null for none.
Kernel *clc_vk_find_kernel(const Module *module, const char *name, size_t length);
const PrintFormat *clc_vk_find_format(const Module *module, uint32_t id);

/// Literal samplers have set 0 to themselves.
static inline uint32_t argumentSet(const Module *module) { return module->samplerCount > 0; }

static inline bool hasDescriptor(clc_vk_kind kind) { return kind >= CLC_VK_SAMPLER; }

static inline uint64_t roundUp(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

#ifdef __cplusplus
}
#endif

#endif
