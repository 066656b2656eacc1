// Answers questions from the tables of an open container.

#include "Baked.h"
#include "Tables.h"

#include <zstd.h>
#include <zstd_errors.h>

static const char *textOrNull(const clc_pack *pack, StringRef string) {
  return string ? stringAt(pack, string) : NULL;
}

static clc_strings stringList(Run run, bool known) {
  return (clc_strings){known ? run.count : 0, known, run.first};
}

static clc_fields fieldList(Run run, bool known) {
  return (clc_fields){known ? run.count : 0, known, run.first};
}

const char *clc_pack_tag(const clc_pack *pack) { return textOrNull(pack, pack->root.tag); }

//===-- Searching -------------------------------------------------------------------------===//

typedef struct Key {
  const char *name;
  uint32_t owner; ///< A module's index, or the first of a kernel's arguments.
  uint32_t id;
} Key;

/// Compares the record `index` with a key, as strcmp does.
typedef int Compare(const clc_pack *pack, uint32_t index, Key key);

static int compareNumbers(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compareModule(const clc_pack *pack, uint32_t index, Key key) {
  return strcmp(stringAt(pack, moduleAt(pack, index).name), key.name);
}

static int compareKernel(const clc_pack *pack, uint32_t index, Key key) {
  return strcmp(stringAt(pack, kernelAt(pack, index).name), key.name);
}

static int compareKernelInModule(const clc_pack *pack, uint32_t index, Key key) {
  int order = compareKernel(pack, index, key);
  return order ? order : compareNumbers(kernelAt(pack, index).module, key.owner);
}

static int compareArgument(const clc_pack *pack, uint32_t index, Key key) {
  return strcmp(stringAt(pack, argumentAt(pack, key.owner + index).name), key.name);
}

/// By name if the key has one, else by id.
static int compareConstant(const clc_pack *pack, uint32_t index, Key key) {
  ConstantRecord r = constantAt(pack, index);
  if (r.module != key.owner)
    return compareNumbers(r.module, key.owner);
  return key.name ? strcmp(stringAt(pack, r.name), key.name) : compareNumbers(r.id, key.id);
}

/// Finds the first match in a sorted run of indices. Returns the number of matches, up to two.
static int search(const clc_pack *pack, Run order, Compare *compare, Key key, uint32_t *found) {
  uint32_t low = order.first, end = order.first + order.count;
  for (uint32_t high = end; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (compare(pack, indexAt(pack, middle), key) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == end || compare(pack, indexAt(pack, low), key) != 0)
    return 0;
  *found = indexAt(pack, low);
  return low + 1 < end && compare(pack, indexAt(pack, low + 1), key) == 0 ? 2 : 1;
}

//===-- Lists -----------------------------------------------------------------------------===//

clc_status clc_pack_string(const clc_pack *pack, clc_strings list, uint32_t index,
                           const char **string) {
  if (index >= list.count || !runFits((Run){list.first, list.count}, countOf(pack, NamesPart)))
    return CLC_OUT_OF_RANGE;
  *string = stringAt(pack, nameAt(pack, list.first + index));
  return CLC_OK;
}

clc_status clc_pack_field(const clc_pack *pack, clc_fields list, uint32_t index, clc_field *field) {
  if (index >= list.count || !runFits((Run){list.first, list.count}, countOf(pack, FieldsPart)))
    return CLC_OUT_OF_RANGE;
  FieldRecord r = fieldAt(pack, list.first + index);
  *field = (clc_field){.name = textOrNull(pack, r.name),
                       .type_name = textOrNull(pack, r.typeName),
                       .base_type = textOrNull(pack, r.baseType),
                       .offset = fromWide(r.offset),
                       .size = fromWide(r.size),
                       .alignment = fromWide(r.alignment),
                       .fields = fieldList(r.fields, r.flags & HasFields)};
  return CLC_OK;
}

//===-- Modules ---------------------------------------------------------------------------===//

uint32_t clc_pack_module_count(const clc_pack *pack) { return countOf(pack, ModulesPart); }

clc_status clc_pack_module(const clc_pack *pack, uint32_t index, clc_module *module) {
  if (index >= countOf(pack, ModulesPart))
    return CLC_OUT_OF_RANGE;
  ModuleRecord r = moduleAt(pack, index);
  *module = (clc_module){.index = index,
                         .name = stringAt(pack, r.name),
                         .build_options = stringAt(pack, r.buildOptions),
                         .spirv_major = r.spirvMajor,
                         .spirv_minor = r.spirvMinor,
                         .address_bits = r.addressBits,
                         .size = r.spirv.size,
                         .source_count = r.sources.count,
                         .required_features = stringList(r.requiredFeatures, true),
                         .capabilities = stringList(r.capabilities, true),
                         .spirv_extensions = stringList(r.spirvExtensions, true),
                         .exports = stringList(r.exports, true),
                         .imports = stringList(r.imports, true),
                         .build_count = extraOf(pack, index).builds.count,
                         .lacks_generic_build = extraOf(pack, index).flags & LacksGenericBuild};
  return CLC_OK;
}

clc_status clc_pack_find_module(const clc_pack *pack, const char *name, clc_module *module) {
  uint32_t index;
  if (!search(pack, pack->root.modulesByName, compareModule, (Key){.name = name}, &index))
    return CLC_NOT_FOUND;
  return clc_pack_module(pack, index, module);
}

static bool findSource(const clc_pack *pack, uint32_t module, uint32_t index, SourceRecord *r) {
  if (module >= countOf(pack, ModulesPart))
    return false;
  Run sources = moduleAt(pack, module).sources;
  if (index >= sources.count)
    return false;
  *r = sourceAt(pack, sources.first + index);
  return true;
}

clc_status clc_pack_source(const clc_pack *pack, uint32_t module, uint32_t index,
                           clc_source *source) {
  SourceRecord r;
  if (!findSource(pack, module, index, &r))
    return CLC_OUT_OF_RANGE;
  *source = (clc_source){
      .name = stringAt(pack, r.name), .options = stringAt(pack, r.options), .size = r.text.size};
  return CLC_OK;
}

clc_status clc_unpack_frame(const clc_pack *pack, Frame frame, void *buffer, size_t capacity) {
  if (capacity < frame.size)
    return CLC_INVALID_ARGUMENT;
  const unsigned char *stored = pack->bytes + pack->header.tablesEnd + frame.offset;
  if (clc_checksum(stored, frame.storedSize, 0) != fromWide(frame.checksum))
    return CLC_DAMAGED;
  size_t size = ZSTD_decompress(buffer, frame.size, stored, frame.storedSize);
  if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation)
    return CLC_OUT_OF_MEMORY;
  return !ZSTD_isError(size) && size == frame.size ? CLC_OK : CLC_DAMAGED;
}

clc_status clc_pack_unpack_module(const clc_pack *pack, uint32_t module, void *buffer,
                                  size_t capacity) {
  if (module >= countOf(pack, ModulesPart))
    return CLC_OUT_OF_RANGE;
  return clc_unpack_frame(pack, moduleAt(pack, module).spirv, buffer, capacity);
}

clc_status clc_pack_unpack_source(const clc_pack *pack, uint32_t module, uint32_t index,
                                  void *buffer, size_t capacity) {
  SourceRecord r;
  if (!findSource(pack, module, index, &r))
    return CLC_OUT_OF_RANGE;
  return clc_unpack_frame(pack, r.text, buffer, capacity);
}

//===-- Driver binaries -------------------------------------------------------------------===//

uint32_t clc_pack_binary_count(const clc_pack *pack) { return countOf(pack, BinariesPart); }

BakedEntry clc_pack_binary(const clc_pack *pack, uint32_t index) {
  BinaryRecord r = binaryAt(pack, index);
  BakedEntry entry = {.module = r.module,
                      .build = r.flags >> BuildNumberShift,
                      .isFromSource = r.flags & BuiltFromSource,
                      .addressBits = r.addressBits,
                      .storedOptions = stringAt(pack, r.storedOptions),
                      .options = stringAt(pack, r.options),
                      .settingCount = r.settings.count,
                      .size = r.binary.size};
  for (int i = 0; i < IdentityFieldCount; ++i)
    entry.identity[i] = stringAt(pack, r.identity[i]);
  return entry;
}

BakedSetting clc_pack_binary_setting(const clc_pack *pack, uint32_t binary, uint32_t index) {
  SettingRecord r = settingAt(pack, binaryAt(pack, binary).settings.first + index);
  return (BakedSetting){r.id, fromWide(r.bits)};
}

clc_status clc_pack_baked_binary(const clc_pack *pack, uint32_t index, clc_baked_binary *binary) {
  if (index >= countOf(pack, BinariesPart))
    return CLC_OUT_OF_RANGE;
  BakedEntry entry = clc_pack_binary(pack, index);
  *binary = (clc_baked_binary){.index = index,
                               .module = entry.module,
                               .platform = entry.identity[PlatformName],
                               .device = entry.identity[DeviceName],
                               .driver_version = entry.identity[DriverVersion],
                               .options = entry.options,
                               .size = entry.size};
  return CLC_OK;
}

clc_status clc_pack_unpack_binary(const clc_pack *pack, uint32_t index, void *buffer,
                                  size_t capacity) {
  if (index >= countOf(pack, BinariesPart))
    return CLC_OUT_OF_RANGE;
  return clc_unpack_frame(pack, binaryAt(pack, index).binary, buffer, capacity);
}

//===-- Kernels ---------------------------------------------------------------------------===//

uint32_t clc_pack_kernel_count(const clc_pack *pack) { return countOf(pack, KernelsPart); }

clc_status clc_pack_kernel(const clc_pack *pack, uint32_t ordinal, clc_kernel *kernel) {
  if (ordinal >= countOf(pack, KernelsPart))
    return CLC_OUT_OF_RANGE;
  KernelRecord r = kernelAt(pack, ordinal);
  *kernel = (clc_kernel){.ordinal = ordinal,
                         .name = stringAt(pack, r.name),
                         .module = r.module,
                         .argument_count = r.arguments.count,
                         .buffer_count = r.buffers.count,
                         .has_reqd_work_group_size = r.flags & HasReqdWorkGroupSize,
                         .has_work_group_size_hint = r.flags & HasWorkGroupSizeHint,
                         .has_reqd_sub_group_size = r.flags & HasReqdSubGroupSize,
                         .has_local_memory_size = r.flags & HasLocalMemorySize,
                         .reqd_sub_group_size = r.reqdSubGroupSize,
                         .local_memory_size = fromWide(r.localMemorySize),
                         .vec_type_hint = textOrNull(pack, r.vecTypeHint),
                         .attributes = textOrNull(pack, r.attributes),
                         .required_features = stringList(r.requiredFeatures, true),
                         .calls = stringList(r.calls, r.flags & HasCalls),
                         .globals = stringList(r.globals, r.flags & HasGlobals)};
  memcpy(kernel->reqd_work_group_size, r.reqdWorkGroupSize, sizeof r.reqdWorkGroupSize);
  memcpy(kernel->work_group_size_hint, r.workGroupSizeHint, sizeof r.workGroupSizeHint);
  return CLC_OK;
}

clc_status clc_pack_find_kernel(const clc_pack *pack, const char *name, const char *module,
                                clc_kernel *kernel) {
  Key key = {.name = name};
  if (module &&
      !search(pack, pack->root.modulesByName, compareModule, (Key){.name = module}, &key.owner))
    return CLC_NOT_FOUND;
  uint32_t ordinal;
  int matches = search(pack, pack->root.kernelsByName,
                       module ? compareKernelInModule : compareKernel, key, &ordinal);
  if (matches != 1)
    return matches == 0 ? CLC_NOT_FOUND : CLC_AMBIGUOUS;
  return clc_pack_kernel(pack, ordinal, kernel);
}

//===-- Arguments -------------------------------------------------------------------------===//

clc_status clc_pack_argument(const clc_pack *pack, uint32_t kernel, uint32_t index,
                             clc_argument *argument) {
  if (kernel >= countOf(pack, KernelsPart))
    return CLC_OUT_OF_RANGE;
  Run arguments = kernelAt(pack, kernel).arguments;
  if (index >= arguments.count)
    return CLC_OUT_OF_RANGE;
  ArgumentRecord r = argumentAt(pack, arguments.first + index);
  TypeRecord type = typeAt(pack, r.type);
  *argument = (clc_argument){.index = index,
                             .name = textOrNull(pack, r.name),
                             .type_name = textOrNull(pack, type.typeName),
                             .base_type = textOrNull(pack, type.baseType),
                             .kind = (clc_argument_kind)type.kind,
                             .address_qualifier = (clc_address_qualifier)type.addressQualifier,
                             .access_qualifier = (clc_access_qualifier)type.accessQualifier,
                             .has_type_qualifiers = type.flags & HasTypeQualifiers,
                             .has_size = type.flags & HasSize,
                             .has_alignment = type.flags & HasAlignment,
                             .has_pointee_size = type.flags & HasPointeeSize,
                             .has_pointee_alignment = type.flags & HasPointeeAlignment,
                             .type_qualifiers = type.typeQualifiers,
                             .size = fromWide(type.size),
                             .alignment = fromWide(type.alignment),
                             .pointee_size = fromWide(type.pointeeSize),
                             .pointee_alignment = fromWide(type.pointeeAlignment),
                             .fields = fieldList(type.fields, type.flags & HasFields)};
  return CLC_OK;
}

clc_status clc_pack_find_argument(const clc_pack *pack, uint32_t kernel, const char *name,
                                  clc_argument *argument) {
  if (kernel >= countOf(pack, KernelsPart))
    return CLC_OUT_OF_RANGE;
  KernelRecord r = kernelAt(pack, kernel);
  Key key = {.name = name, .owner = r.arguments.first};
  uint32_t index;
  if (!search(pack, r.argumentsByName, compareArgument, key, &index))
    return CLC_NOT_FOUND;
  return clc_pack_argument(pack, kernel, index, argument);
}

clc_status clc_pack_buffer_argument(const clc_pack *pack, uint32_t kernel, uint32_t index,
                                    clc_argument *argument) {
  if (kernel >= countOf(pack, KernelsPart))
    return CLC_OUT_OF_RANGE;
  Run buffers = kernelAt(pack, kernel).buffers;
  if (index >= buffers.count)
    return CLC_OUT_OF_RANGE;
  return clc_pack_argument(pack, kernel, indexAt(pack, buffers.first + index), argument);
}

//===-- Specialization constants ----------------------------------------------------------===//

uint32_t clc_pack_constant_count(const clc_pack *pack) { return countOf(pack, ConstantsPart); }

clc_status clc_pack_constant(const clc_pack *pack, uint32_t index, clc_constant *constant) {
  if (index >= countOf(pack, ConstantsPart))
    return CLC_OUT_OF_RANGE;
  ConstantRecord r = constantAt(pack, index);
  *constant = (clc_constant){.id = r.id,
                             .name = textOrNull(pack, r.name),
                             .module = r.module,
                             .type = textOrNull(pack, r.type),
                             .size = r.size,
                             .default_bits = fromWide(r.defaultBits)};
  return CLC_OK;
}

static clc_status findConstant(const clc_pack *pack, Run order, Key key, clc_constant *constant) {
  if (key.owner >= countOf(pack, ModulesPart))
    return CLC_OUT_OF_RANGE;
  uint32_t index;
  int matches = search(pack, order, compareConstant, key, &index);
  if (matches != 1)
    return matches == 0 ? CLC_NOT_FOUND : CLC_AMBIGUOUS;
  return clc_pack_constant(pack, index, constant);
}

clc_status clc_pack_find_constant(const clc_pack *pack, uint32_t module, const char *name,
                                  clc_constant *constant) {
  return findConstant(pack, pack->root.constantsByName, (Key){name, module, 0}, constant);
}

clc_status clc_pack_find_constant_by_id(const clc_pack *pack, uint32_t module, uint32_t id,
                                        clc_constant *constant) {
  return findConstant(pack, pack->root.constantsById, (Key){NULL, module, id}, constant);
}
