// The instructions of NonSemantic.ClspvReflection that our compiler writes.

#include "Calls.h"
#include "Reader.h"

#include <stdlib.h>
#include <string.h>

enum {
  KernelRecord = 1,
  ArgumentInfo = 2,
  ArgumentPodUniform = 6,
  ArgumentPodPushConstant = 7,
  ArgumentSampledImage = 8,
  ArgumentStorageImage = 9,
  ArgumentSampler = 10,
  ArgumentWorkgroup = 11,
  SpecConstantWorkgroupSize = 12,
  SpecConstantWorkDim = 14,
  PushConstantGlobalOffset = 15, ///< This and the next five are in the order of Pushed.
  PushConstantRegionGroupOffset = 20,
  LiteralSamplerRecord = 23,
  PropertyRequiredWorkgroupSize = 24,
  ArgumentPointerPushConstant = 26,
  ArgumentPointerUniform = 27,
  ProgramScopeVariablePointerRelocation = 29,
  ImageArgumentInfoChannelOrderPushConstant = 30,
  ImageArgumentInfoChannelDataTypePushConstant = 31,
  ArgumentStorageTexelBuffer = 34,
  ArgumentUniformTexelBuffer = 35,
  ConstantDataPointerPushConstant = 36,
  ProgramScopeVariablePointerPushConstant = 37,
  PrintfInfo = 38,
  PrintfBufferPointerPushConstant = 40,
  NormalizedSamplerMaskPushConstant = 41,

  MayUsePrintf = 1,
  MaxBinding = 1 << 16
};

static bool hasMore(const Reader *reader, Operands operands) {
  return reader->status == CLC_OK && operands.next < operands.end;
}

/// Takes an offset and a size, and makes `*extent` hold them. A `*size` that is not 0 must match.
static uint32_t takeSpan(Reader *reader, Operands *operands, uint32_t *size, uint32_t limit,
                         uint32_t *extent) {
  uint32_t offset = clc_vk_take_number(reader, operands);
  uint32_t given = clc_vk_take_number(reader, operands);
  if (!clc_vk_expect(reader, (!*size || given == *size) && (uint64_t)offset + given <= limit,
                     "an offset or a size is wrong"))
    return 0;
  *size = given;
  if (*extent < offset + given)
    *extent = offset + given;
  return offset;
}

static uint32_t takeBinding(Reader *reader, Operands *operands, uint32_t *set) {
  uint32_t given = clc_vk_take_number(reader, operands);
  uint32_t binding = clc_vk_take_number(reader, operands);
  clc_vk_expect(reader, given <= 1 && (*set == CLC_ABSENT || *set == given) && binding < MaxBinding,
                "a descriptor set or a binding is wrong");
  *set = given;
  return binding;
}

//===-- Kernels ---------------------------------------------------------------------------===//

static void readHint(const char *attributes, uint32_t *size) {
  const char *name = "work_group_size_hint(", *next = strstr(attributes, name);
  if (next)
    next += strlen(name);
  for (int i = 0; next && i < 3; ++i) {
    char *end;
    size[i] = (uint32_t)strtoul(next, &end, 10);
    next = *end == ',' ? end + 1 : NULL;
  }
}

static void readKernel(Reader *reader, IdFacts *result, Operands operands) {
  Module *module = reader->module;
  const char *entry = clc_vk_entry_name(reader, clc_vk_take_id(reader, &operands));
  const char *name = clc_vk_take_string(reader, &operands);
  uint32_t count = clc_vk_take_number(reader, &operands);
  uint32_t flags = hasMore(reader, operands) ? clc_vk_take_number(reader, &operands) : 0;
  clc_vk_expect(reader, strcmp(name, entry) == 0, "a kernel and its entry point differ in name");
  clc_vk_expect(reader, count <= MaxParameters, "a kernel has too many parameters");
  Kernel *kernel =
      clc_vk_append(reader, (void *)&module->kernels, &module->kernelCount, sizeof *kernel);
  if (!kernel)
    return;
  result->kernel = module->kernelCount;
  *kernel = (Kernel){name, .uniformBinding = CLC_ABSENT, .mayPrint = flags & MayUsePrintf};
  if (hasMore(reader, operands))
    readHint(clc_vk_take_string(reader, &operands), kernel->hintedSize);
  while (kernel->parameterCount < count) {
    Parameter *parameter = clc_vk_append(reader, (void *)&kernel->parameters,
                                         &kernel->parameterCount, sizeof *parameter);
    if (!parameter)
      return;
    *parameter =
        (Parameter){.binding = CLC_ABSENT, .details = {CLC_ABSENT, CLC_ABSENT, CLC_ABSENT}};
  }
}

/// Null on failure.
static Kernel *takeKernel(Reader *reader, Operands *operands) {
  uint32_t number = clc_vk_take_id(reader, operands)->kernel;
  return clc_vk_expect(reader, number != 0, "a record is of no kernel")
             ? &reader->module->kernels[number - 1]
             : NULL;
}

static Parameter *takeParameter(Reader *reader, Operands *operands, Kernel *kernel) {
  uint32_t ordinal = clc_vk_take_number(reader, operands);
  return clc_vk_expect(reader, kernel && ordinal < kernel->parameterCount,
                       "a record is of no parameter")
             ? &kernel->parameters[ordinal]
             : NULL;
}

static void readParameter(Reader *reader, Operands operands, clc_vk_kind kind, bool isInUniform) {
  Kernel *kernel = takeKernel(reader, &operands);
  Parameter *parameter = takeParameter(reader, &operands, kernel);
  if (!parameter)
    return;
  uint32_t size = kind == CLC_VK_POINTER ? sizeof(VkDeviceAddress) : 0;
  if (hasDescriptor(kind)) {
    parameter->binding = takeBinding(reader, &operands, &reader->argumentSet);
    size = kind == CLC_VK_SAMPLER ? sizeof(uint32_t) : sizeof(clc_vk_image);
  } else if (kind == CLC_VK_LOCAL) {
    parameter->specId = clc_vk_take_number(reader, &operands);
    parameter->elementSize = clc_vk_take_number(reader, &operands);
    clc_vk_expect(reader, parameter->elementSize > 0, "local memory has elements of no size");
  } else if (isInUniform) {
    uint32_t binding = takeBinding(reader, &operands, &reader->argumentSet);
    clc_vk_expect(reader, kernel->uniformBinding == CLC_ABSENT || kernel->uniformBinding == binding,
                  "a kernel has two uniform buffers");
    kernel->uniformBinding = binding;
    parameter->offset = takeSpan(reader, &operands, &size, MaxUniformSize, &kernel->uniformSize);
  } else {
    parameter->offset = takeSpan(reader, &operands, &size, MaxPushSize, &kernel->pushSize);
  }
  clc_vk_expect(reader, !parameter->isDescribed, "a parameter is described twice");
  parameter->described = (clc_vk_parameter){NULL, kind, size};
  parameter->isDescribed = true;
  parameter->isInUniform = isInUniform;

  if (!hasMore(reader, operands))
    return;
  Operands info = clc_vk_take_record(reader, &operands);
  if (clc_vk_expect(reader, hasMore(reader, info) && *info.next++ == ArgumentInfo,
                    "a parameter's name is missing"))
    parameter->described.name = clc_vk_take_string(reader, &info);
}

static void readDetail(Reader *reader, Operands operands, Detail detail) {
  Kernel *kernel = takeKernel(reader, &operands);
  Parameter *parameter = takeParameter(reader, &operands, kernel);
  uint32_t size = sizeof(uint32_t);
  if (parameter)
    parameter->details[detail] = takeSpan(reader, &operands, &size, MaxPushSize, &kernel->pushSize);
}

static void readRequiredSize(Reader *reader, Operands operands) {
  Kernel *kernel = takeKernel(reader, &operands);
  for (int i = 0; kernel && i < 3; ++i) {
    kernel->requiredSize[i] = clc_vk_take_number(reader, &operands);
    clc_vk_expect(reader, kernel->requiredSize[i] > 0, "a required size is 0");
  }
}

//===-- What kernels share ----------------------------------------------------------------===//

static void takePushed(Reader *reader, Operands *operands, Pushed which) {
  uint32_t size = which < ConstantsAddress ? 3 * sizeof(uint32_t) : sizeof(VkDeviceAddress);
  reader->module->pushed[which] =
      takeSpan(reader, operands, &size, MaxPushSize, &reader->sharedPushSize);
}

static unsigned valueOfDigit(char digit) { return (digit & 15U) + (digit > '9' ? 9 : 0); }

/// A string is too short for large data, which then comes in pieces.
static void readData(Reader *reader, Operands operands, Pushed which, Data *data) {
  takePushed(reader, &operands, which);
  const char *digits = clc_vk_take_string(reader, &operands);
  size_t length = strspn(digits, "0123456789abcdefABCDEF");
  if (!clc_vk_expect(reader,
                     !digits[length] && length % 2 == 0 &&
                         data->size + length / 2 <= CLC_MAX_UNPACKED_SIZE,
                     "its data is malformed"))
    return;
  unsigned char *larger = realloc(data->bytes, data->size + length / 2 + 1);
  if (!larger) {
    reader->status = CLC_VK_NO_MEMORY(reader->error);
    return;
  }
  data->bytes = larger;
  for (; *digits; digits += 2)
    larger[data->size++] = (unsigned char)(valueOfDigit(digits[0]) << 4 | valueOfDigit(digits[1]));
}

static void readRelocation(Reader *reader, Operands operands) {
  Module *module = reader->module;
  Relocation *added =
      clc_vk_append(reader, (void *)&module->relocations, &module->relocationCount, sizeof *added);
  if (!added)
    return;
  added->target = clc_vk_take_number(reader, &operands);
  added->place = clc_vk_take_number(reader, &operands);
  clc_vk_expect(reader, clc_vk_take_number(reader, &operands) == sizeof(VkDeviceAddress),
                "a pointer has a wrong size");
}

static void readSampler(Reader *reader, Operands operands) {
  Module *module = reader->module;
  uint32_t set = 0, binding = takeBinding(reader, &operands, &set);
  for (uint32_t i = 0; i < module->samplerCount; ++i)
    clc_vk_expect(reader, module->samplers[i].binding != binding, "two samplers share a binding");
  LiteralSampler *added =
      clc_vk_append(reader, (void *)&module->samplers, &module->samplerCount, sizeof *added);
  if (added)
    *added = (LiteralSampler){binding, clc_vk_take_number(reader, &operands)};
}

static void readFormat(Reader *reader, Operands operands) {
  Module *module = reader->module;
  PrintFormat *format =
      clc_vk_append(reader, (void *)&module->formats, &module->formatCount, sizeof *format);
  if (!format)
    return;
  format->id = clc_vk_take_number(reader, &operands);
  format->text = clc_vk_take_string(reader, &operands);
  while (hasMore(reader, operands)) {
    uint32_t size = clc_vk_take_number(reader, &operands);
    clc_vk_expect(reader, size > 0 && size % 4 == 0, "an argument of printf has a wrong size");
    uint32_t *added = clc_vk_append(reader, (void *)&format->sizes, &format->count, sizeof size);
    if (added)
      *added = size;
  }
}

static void readPrintBuffer(Reader *reader, Operands operands) {
  takePushed(reader, &operands, PrintAddress);
  uint32_t size = reader->module->printSize = clc_vk_take_number(reader, &operands);
  clc_vk_expect(reader, size >= 8 && size <= CLC_MAX_UNPACKED_SIZE,
                "the buffer of printf has a wrong size");
}

//===-- All records -----------------------------------------------------------------------===//

static const struct {
  uint32_t opcode;
  clc_vk_kind kind;
  bool isInUniform;
} parameterRecords[] = {{ArgumentPodPushConstant, CLC_VK_VALUE, false},
                        {ArgumentPodUniform, CLC_VK_VALUE, true},
                        {ArgumentPointerPushConstant, CLC_VK_POINTER, false},
                        {ArgumentPointerUniform, CLC_VK_POINTER, true},
                        {ArgumentWorkgroup, CLC_VK_LOCAL, false},
                        {ArgumentSampler, CLC_VK_SAMPLER, false},
                        {ArgumentSampledImage, CLC_VK_SAMPLED_IMAGE, false},
                        {ArgumentStorageImage, CLC_VK_STORAGE_IMAGE, false},
                        {ArgumentUniformTexelBuffer, CLC_VK_UNIFORM_TEXEL_BUFFER, false},
                        {ArgumentStorageTexelBuffer, CLC_VK_STORAGE_TEXEL_BUFFER, false}};

void clc_vk_read_record(Reader *reader, uint32_t opcode, IdFacts *result, Operands operands) {
  Module *module = reader->module;
  for (size_t i = 0; i < sizeof parameterRecords / sizeof *parameterRecords; ++i)
    if (opcode == parameterRecords[i].opcode) {
      readParameter(reader, operands, parameterRecords[i].kind, parameterRecords[i].isInUniform);
      return;
    }
  if (opcode >= PushConstantGlobalOffset && opcode <= PushConstantRegionGroupOffset) {
    takePushed(reader, &operands, (Pushed)(opcode - PushConstantGlobalOffset));
    return;
  }
  switch (opcode) {
  case KernelRecord:
    readKernel(reader, result, operands);
    break;
  case ArgumentInfo:
    break;
  case PropertyRequiredWorkgroupSize:
    readRequiredSize(reader, operands);
    break;
  case ImageArgumentInfoChannelOrderPushConstant:
    readDetail(reader, operands, ChannelOrder);
    break;
  case ImageArgumentInfoChannelDataTypePushConstant:
    readDetail(reader, operands, ChannelType);
    break;
  case NormalizedSamplerMaskPushConstant:
    readDetail(reader, operands, SamplerBits);
    break;
  case SpecConstantWorkgroupSize:
    for (int i = 0; i < 3; ++i) {
      module->shapeIds[i] = clc_vk_take_number(reader, &operands);
      clc_vk_expect(reader, module->shapeIds[i] != CLC_ABSENT, "an id of a constant is too large");
    }
    break;
  case SpecConstantWorkDim:
    module->shapeIds[WorkDimensions] = clc_vk_take_number(reader, &operands);
    break;
  case LiteralSamplerRecord:
    readSampler(reader, operands);
    break;
  case ConstantDataPointerPushConstant:
    readData(reader, operands, ConstantsAddress, &module->constantData);
    break;
  case ProgramScopeVariablePointerPushConstant:
    readData(reader, operands, VariablesAddress, &module->variables);
    break;
  case ProgramScopeVariablePointerRelocation:
    readRelocation(reader, operands);
    break;
  case PrintfInfo:
    readFormat(reader, operands);
    break;
  case PrintfBufferPointerPushConstant:
    readPrintBuffer(reader, operands);
    break;
  default:
    reader->status = CLC_FAIL(CLC_TOO_NEW, reader->error,
                              "the module is of another compiler or a later release: it uses "
                              "instruction %u of ClspvReflection",
                              (unsigned)opcode);
  }
}
