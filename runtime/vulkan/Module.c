#include "Calls.h"
#include "Reader.h"

#include <stdlib.h>
#include <string.h>

// The runtime is built without SPIRV-Headers.
enum {
  Magic = 0x07230203,
  HeaderWords = 5,
  MaxBound = 1 << 22,
  OpName = 5,
  OpString = 7,
  OpExtInstImport = 11,
  OpExtInst = 12,
  OpEntryPoint = 15,
  OpTypeInt = 21,
  OpTypeFloat = 22,
  OpConstant = 43,
  OpConstantNull = 46,
  OpSpecConstantTrue = 48,
  OpSpecConstantFalse = 49,
  OpSpecConstant = 50,
  OpDecorate = 71,
  DecorationSpecId = 1,
  ExecutionModelGlCompute = 5
};

//===-- Operands --------------------------------------------------------------------------===//

bool clc_vk_expect(Reader *reader, bool holds, const char *otherwise) {
  if (!holds && reader->status == CLC_OK)
    reader->status = CLC_FAIL(CLC_DAMAGED, reader->error, "the module is damaged: %s", otherwise);
  return reader->status == CLC_OK;
}

void *clc_vk_append(Reader *reader, void *list, uint32_t *count, size_t size) {
  if (reader->status != CLC_OK)
    return NULL;
  char *elements;
  memcpy((void *)&elements, list, sizeof elements);
  // The room doubles whenever the count reaches a power of two.
  if ((*count & (*count - 1)) == 0) {
    size_t room = *count ? (size_t)2 * *count : 1;
    char *larger = room <= SIZE_MAX / size ? realloc(elements, room * size) : NULL;
    if (!larger) {
      reader->status = CLC_VK_NO_MEMORY(reader->error);
      return NULL;
    }
    elements = larger;
    memcpy(list, (void *)&elements, sizeof elements);
  }
  return memset(elements + (*count)++ * size, 0, size);
}

static uint32_t opcodeAt(const Reader *reader, size_t at) {
  return at ? reader->module->words[at] & 0xffff : 0;
}

/// Those after the first `skipped`.
static Operands operandsAt(const Reader *reader, size_t at, size_t skipped) {
  const uint32_t *first = reader->module->words + at;
  size_t length = at ? *first >> 16 : 0;
  return (Operands){first + (skipped < length ? skipped + 1 : length), first + length};
}

static uint32_t takeWord(Reader *reader, Operands *operands) {
  return clc_vk_expect(reader, operands->next < operands->end, "an instruction is too short")
             ? *operands->next++
             : 0;
}

static const char *textOf(Reader *reader, Operands operands) {
  bool ends = memchr(operands.next, 0, (size_t)(operands.end - operands.next) * 4);
  return clc_vk_expect(reader, ends, "a string has no end") ? (const char *)operands.next : "";
}

IdFacts *clc_vk_take_id(Reader *reader, Operands *operands) {
  uint32_t id = takeWord(reader, operands);
  return &reader->ids[clc_vk_expect(reader, id < reader->bound, "an id is out of range") ? id : 0];
}

uint32_t clc_vk_take_number(Reader *reader, Operands *operands) {
  uint32_t at = clc_vk_take_id(reader, operands)->definition;
  if (opcodeAt(reader, at) == OpConstantNull ||
      !clc_vk_expect(reader, opcodeAt(reader, at) == OpConstant, "a number is no constant"))
    return 0;
  Operands value = operandsAt(reader, at, 2);
  return takeWord(reader, &value);
}

const char *clc_vk_take_string(Reader *reader, Operands *operands) {
  uint32_t at = clc_vk_take_id(reader, operands)->definition;
  clc_vk_expect(reader, opcodeAt(reader, at) == OpString, "a name is no string");
  return textOf(reader, operandsAt(reader, at, 1));
}

Operands clc_vk_take_record(Reader *reader, Operands *operands) {
  uint32_t at = clc_vk_take_id(reader, operands)->definition;
  return operandsAt(reader, opcodeAt(reader, at) == OpExtInst ? at : 0, 3);
}

const char *clc_vk_entry_name(Reader *reader, const IdFacts *function) {
  clc_vk_expect(reader, function->entryPoint != 0, "a kernel is no entry point");
  return textOf(reader, operandsAt(reader, function->entryPoint, 2));
}

//===-- Look-ups --------------------------------------------------------------------------===//

static int compareKernels(const void *first, const void *second) {
  return strcmp(((const Kernel *)first)->name, ((const Kernel *)second)->name);
}

static int compareFormats(const void *first, const void *second) {
  uint32_t a = ((const PrintFormat *)first)->id, b = ((const PrintFormat *)second)->id;
  return (a > b) - (a < b);
}

Kernel *clc_vk_find_kernel(const Module *module, const char *name, size_t length) {
  for (uint32_t low = 0, high = module->kernelCount; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    Kernel *kernel = &module->kernels[middle];
    int order = strncmp(kernel->name, name, length);
    if (order == 0 && !kernel->name[length])
      return kernel;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

const PrintFormat *clc_vk_find_format(const Module *module, uint32_t id) {
  PrintFormat key = {id};
  return module->formatCount
             ? bsearch(&key, module->formats, module->formatCount, sizeof key, compareFormats)
             : NULL;
}

//===-- The passes ------------------------------------------------------------------------===//

typedef void Visit(Reader *reader, uint32_t at);

static void visitAll(Reader *reader, Visit *visit) {
  const Module *module = reader->module;
  for (uint32_t at = HeaderWords, length; at < module->wordCount; at += length) {
    length = module->words[at] >> 16;
    if (!clc_vk_expect(reader, length > 0 && length <= module->wordCount - at,
                       "an instruction has a wrong length"))
      return;
    visit(reader, at);
  }
}

static void noteIds(Reader *reader, uint32_t at) {
  Operands operands = operandsAt(reader, at, 0);
  switch (opcodeAt(reader, at)) {
  case OpExtInst:
  case OpConstant:
  case OpConstantNull:
    takeWord(reader, &operands);
    clc_vk_take_id(reader, &operands)->definition = at;
    break;
  case OpString:
  case OpExtInstImport:
  case OpTypeInt:
  case OpTypeFloat:
    clc_vk_take_id(reader, &operands)->definition = at;
    break;
  case OpName:
    clc_vk_take_id(reader, &operands)->name = at;
    break;
  case OpEntryPoint:
    if (takeWord(reader, &operands) == ExecutionModelGlCompute)
      clc_vk_take_id(reader, &operands)->entryPoint = at;
    break;
  case OpDecorate: {
    IdFacts *target = clc_vk_take_id(reader, &operands);
    if (takeWord(reader, &operands) == DecorationSpecId)
      target->specId = at;
    break;
  }
  default:
    break;
  }
}

/// The rest of the text, or null if it starts otherwise.
static const char *after(const char *prefix, const char *text) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void readReflection(Reader *reader, uint32_t at) {
  if (opcodeAt(reader, at) != OpExtInst)
    return;
  Operands operands = operandsAt(reader, at, 1);
  IdFacts *result = clc_vk_take_id(reader, &operands);
  uint32_t set = clc_vk_take_id(reader, &operands)->definition;
  uint32_t opcode = takeWord(reader, &operands);
  if (after("NonSemantic.ClspvReflection.", textOf(reader, operandsAt(reader, set, 1))))
    clc_vk_read_record(reader, opcode, result, operands);
}

static void addNeed(Reader *reader, const char *name, size_t length, Reason reason) {
  int row = clc_vk_find_need(name, length);
  if (row < 0) {
    reader->status =
        CLC_FAIL(CLC_TOO_NEW, reader->error,
                 "the module needs %.*s, which this release doesn't know", (int)length, name);
    return;
  }
  if (!reader->module->reasons[row].kernel)
    reader->module->reasons[row] = reason;
  reader->module->needs |= CLC_NEED(row);
  const char *extension = clcVkNeeds[row].extension;
  if (extension)
    addNeed(reader, extension, strlen(extension), reason);
}

/// "clc.vulkan.need KERNEL NAME WHY" and "clc.vulkan.local KERNEL BYTES", with tabs.
static void readNote(Reader *reader, const char *text) {
  const char *need = after("clc.vulkan.need\t", text), *local = after("clc.vulkan.local\t", text);
  const char *name = need ? need : local;
  if (!name)
    return;
  size_t length = strcspn(name, "\t");
  if (!clc_vk_expect(reader, name[length] != 0, "a note is cut short"))
    return;
  const char *value = name + length + 1;
  if (need) {
    size_t end = strcspn(value, "\t");
    addNeed(reader, value, end, (Reason){name, value + end + (value[end] != 0), (int)length});
    return;
  }
  Kernel *kernel = clc_vk_find_kernel(reader->module, name, length);
  unsigned long long size = strtoull(value, NULL, 10);
  if (clc_vk_expect(reader, kernel && size <= UINT32_MAX, "a note of local memory is wrong"))
    kernel->localSize = (uint32_t)size;
}

static bool isShapeId(const Module *module, uint32_t id) {
  for (int i = 0; i < ShapeCount; ++i)
    if (module->shapeIds[i] == id)
      return true;
  return false;
}

static bool isLocalId(const Kernel *kernel, uint32_t before, uint32_t id) {
  for (uint32_t i = 0; kernel->localCount && i < before; ++i)
    if (kernel->parameters[i].described.kind == CLC_VK_LOCAL && kernel->parameters[i].specId == id)
      return true;
  return false;
}

static bool isTaken(const Module *module, uint32_t id) {
  for (uint32_t i = 0; i < module->kernelCount; ++i)
    if (isLocalId(&module->kernels[i], module->kernels[i].parameterCount, id))
      return true;
  for (uint32_t i = 0; i < module->constantCount; ++i)
    if (module->constants[i].id == id)
      return true;
  return isShapeId(module, id);
}

static void readConstant(Reader *reader, uint32_t opcode, Operands operands) {
  Module *module = reader->module;
  uint32_t type = clc_vk_take_id(reader, &operands)->definition;
  const IdFacts *facts = clc_vk_take_id(reader, &operands);
  if (!facts->specId)
    return;
  Operands decoration = operandsAt(reader, facts->specId, 2);
  Constant constant = {facts->name ? textOf(reader, operandsAt(reader, facts->name, 1)) : NULL,
                       takeWord(reader, &decoration), sizeof(VkBool32),
                       opcode == OpSpecConstantTrue};
  if (isTaken(module, constant.id))
    return;
  if (opcode == OpSpecConstant) {
    Operands width = operandsAt(reader, type, 1);
    uint32_t bits = takeWord(reader, &width);
    clc_vk_expect(reader, bits == 8 || bits == 16 || bits == 32 || bits == 64,
                  "a constant has an odd width");
    constant.size = bits / 8;
    constant.value = takeWord(reader, &operands);
    if (bits == 64)
      constant.value |= (uint64_t)takeWord(reader, &operands) << 32;
  }
  Constant *added =
      clc_vk_append(reader, (void *)&module->constants, &module->constantCount, sizeof *added);
  if (added)
    *added = constant;
}

static void readNotesAndConstants(Reader *reader, uint32_t at) {
  uint32_t opcode = opcodeAt(reader, at);
  if (opcode == OpString)
    readNote(reader, textOf(reader, operandsAt(reader, at, 1)));
  else if (opcode >= OpSpecConstantTrue && opcode <= OpSpecConstant)
    readConstant(reader, opcode, operandsAt(reader, at, 0));
}

//===-- Checks of the whole ---------------------------------------------------------------===//

static bool isBindingTaken(const Kernel *kernel, uint32_t before, uint32_t binding) {
  for (uint32_t i = 0; i < before; ++i)
    if (kernel->parameters[i].binding == binding)
      return true;
  return binding == kernel->uniformBinding;
}

static void finishKernel(Reader *reader, Kernel *kernel) {
  for (uint32_t i = 0; i < kernel->parameterCount; ++i) {
    const Parameter *parameter = &kernel->parameters[i];
    clc_vk_expect(reader, parameter->isDescribed, "a parameter is not described");
    if (parameter->described.kind == CLC_VK_LOCAL) {
      clc_vk_expect(reader,
                    !isShapeId(reader->module, parameter->specId) &&
                        !isLocalId(kernel, i, parameter->specId),
                    "two constants share an id");
      ++kernel->localCount;
    } else if (hasDescriptor(parameter->described.kind)) {
      clc_vk_expect(reader, !isBindingTaken(kernel, i, parameter->binding),
                    "two parameters share a binding");
      ++kernel->descriptorCount;
    }
  }
  kernel->descriptorCount += kernel->uniformSize > 0;
  kernel->uniformSize = (uint32_t)roundUp(kernel->uniformSize, 16);
  if (kernel->pushSize < reader->sharedPushSize)
    kernel->pushSize = reader->sharedPushSize;
  kernel->pushSize = (uint32_t)roundUp(kernel->pushSize, 4);
  kernel->mayPrint &= reader->module->pushed[PrintAddress] != CLC_ABSENT;
}

static void finishReflection(Reader *reader) {
  Module *module = reader->module;
  if (reader->status == CLC_OK && module->shapeIds[0] == CLC_ABSENT)
    reader->status =
        CLC_FAIL(CLC_INVALID_ARGUMENT, reader->error,
                 "the module has no kernels for Vulkan; compile it with --emit-vulkan");
  if (!clc_vk_expect(
          reader, reader->argumentSet == CLC_ABSENT || reader->argumentSet == argumentSet(module),
          "parameters are in the wrong descriptor set"))
    return;
  for (int i = 0; i < ShapeCount; ++i)
    for (int j = 0; j < i; ++j)
      clc_vk_expect(reader, module->shapeIds[i] != module->shapeIds[j],
                    "two constants share an id");
  if (module->kernelCount)
    qsort(module->kernels, module->kernelCount, sizeof(Kernel), compareKernels);
  if (module->formatCount)
    qsort(module->formats, module->formatCount, sizeof(PrintFormat), compareFormats);
  for (uint32_t i = 0; i < module->kernelCount; ++i)
    finishKernel(reader, &module->kernels[i]);
  for (uint32_t i = 0; i < module->relocationCount; ++i)
    clc_vk_expect(reader, (uint64_t)module->relocations[i].place + 8 <= module->variables.size,
                  "a pointer lies outside the program's variables");
}

clc_status clc_vk_read_module(const void *bytes, size_t size, Module *module, clc_error *error) {
  *module = (Module){.needs = CLC_BASIC_NEEDS};
  memset(module->pushed, 0xff, sizeof module->pushed);
  memset(module->shapeIds, 0xff, sizeof module->shapeIds);
  uint32_t header[HeaderWords] = {0};
  if (size >= sizeof header)
    memcpy(header, bytes, sizeof header);
  if (header[0] != Magic)
    return CLC_FAIL(CLC_INVALID_ARGUMENT, error, "not a module of SPIR-V");
  if (size > CLC_MAX_UNPACKED_SIZE)
    return CLC_FAIL(CLC_TOO_LARGE, error, "the module is too large");

  Reader reader = {module, NULL, header[3], CLC_ABSENT, 0, CLC_OK, error};
  if (!clc_vk_expect(&reader, size % 4 == 0 && reader.bound <= MaxBound, "its size is wrong"))
    return reader.status;
  module->spirvMinor = header[1] >> 8 & 0xff;
  module->words = malloc(size);
  reader.ids = calloc(reader.bound + 1, sizeof *reader.ids);
  if (module->words && reader.ids) {
    memcpy(module->words, bytes, size);
    module->wordCount = size / 4;
    visitAll(&reader, noteIds);
    visitAll(&reader, readReflection);
    finishReflection(&reader);
    visitAll(&reader, readNotesAndConstants);
  } else {
    reader.status = CLC_VK_NO_MEMORY(error);
  }
  free(reader.ids);
  return reader.status;
}

void clc_vk_free_module(Module *module) {
  for (uint32_t i = 0; i < module->kernelCount; ++i)
    free(module->kernels[i].parameters);
  for (uint32_t i = 0; i < module->formatCount; ++i)
    free(module->formats[i].sizes);
  free(module->kernels);
  free(module->constants);
  free(module->samplers);
  free(module->relocations);
  free(module->formats);
  free(module->constantData.bytes);
  free(module->variables.bytes);
  free(module->words);
  *module = (Module){0};
}
