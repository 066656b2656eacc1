// Opens a container, and checks all that Lookup.c then relies on, in time linear in its size.

#include "Tables.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Status.h"
#include "runtime/base/System.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const partIds[PartKindCount] = CLC_PACK_PART_IDS;

static const uint32_t recordSizes[PartKindCount] = {
    [RootPart] = sizeof(RootRecord),          [StringsPart] = 1,
    [NamesPart] = sizeof(StringRef),          [IndicesPart] = sizeof(uint32_t),
    [ModulesPart] = sizeof(ModuleRecord),     [SourcesPart] = sizeof(SourceRecord),
    [KernelsPart] = sizeof(KernelRecord),     [ArgumentsPart] = sizeof(ArgumentRecord),
    [TypesPart] = sizeof(TypeRecord),         [FieldsPart] = sizeof(FieldRecord),
    [ConstantsPart] = sizeof(ConstantRecord), [BinariesPart] = sizeof(BinaryRecord),
    [SettingsPart] = sizeof(SettingRecord),   [ExtrasPart] = sizeof(ExtraRecord),
    [BuildsPart] = ShortestBuildRecord,       [CodePart] = sizeof(CodeRecord),
    [LimitsPart] = sizeof(LimitRecord),       [ShapesPart] = sizeof(ShapeRecord),
    [AbsencesPart] = sizeof(AbsenceRecord)};

//===-- The header and the table of parts -------------------------------------------------===//

/// Looks at no more than the first PartTableStart bytes of a file of `size`.
static clc_status readHeader(const unsigned char *bytes, size_t size, Header *header,
                             clc_error *error) {
  if (size < MagicSize || memcmp(bytes, CLC_PACK_MAGIC, MagicSize) != 0)
    return CLC_FAIL(CLC_NOT_A_CONTAINER, error, "not a .clpack container");
  if (size < PartTableStart)
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: its header is cut short");
  loadWords(bytes + MagicSize, header, sizeof *header);

  unsigned major = header->version & 0xffff;
  if (major > MajorVersion)
    return CLC_FAIL(CLC_TOO_NEW, error,
                    "the container has format version %u.%u, which is newer than this reader's %d",
                    major, (unsigned)(header->version >> 16), MajorVersion);
  if (header->totalSize > CLC_MAX_CONTAINER_SIZE)
    return CLC_FAIL(CLC_TOO_LARGE, error, "the container declares more than the limit of %zu MiB",
                    CLC_MAX_CONTAINER_SIZE >> 20);
  if (header->totalSize != size)
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: it has %zu bytes but should have %zu",
                    size, (size_t)header->totalSize);
  if (major != MajorVersion || header->tablesEnd > size ||
      header->tablesEnd < PartTableStart + (uint64_t)header->partCount * sizeof(Part))
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: its header is invalid");
  return CLC_OK;
}

static clc_status readPart(clc_pack *pack, const unsigned char *entry, clc_error *error) {
  Part part;
  loadWords(entry, &part, sizeof part);
  char id[5] = "????";
  for (int i = 0; i < 4; ++i)
    if (entry[i] >= ' ' && entry[i] <= '~')
      id[i] = (char)entry[i];

  int kind = 0;
  while (kind < PartKindCount && strcmp(id, partIds[kind]) != 0)
    ++kind;
  if (kind == PartKindCount) {
    if (part.flags & PartIsRequired)
      return CLC_FAIL(CLC_TOO_NEW, error,
                      "the container has the required part '%s', which needs a newer reader", id);
    return CLC_OK;
  }

  if (pack->tables[kind].bytes || part.stride < recordSizes[kind] ||
      part.offset + (uint64_t)part.count * part.stride > pack->header.tablesEnd)
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: the part '%s' is invalid", id);
  pack->tables[kind] = (Table){pack->bytes + part.offset, part.count, part.stride};
  return CLC_OK;
}

static clc_status readParts(clc_pack *pack, clc_error *error) {
  for (uint32_t i = 0; i < pack->header.partCount; ++i) {
    clc_status status = readPart(pack, pack->bytes + PartTableStart + i * sizeof(Part), error);
    if (status != CLC_OK)
      return status;
  }
  const Table *strings = &pack->tables[StringsPart];
  if (strings->count == 0 || strings->stride != 1 || strings->bytes[strings->count - 1] != '\0')
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: its string pool is invalid");
  if (countOf(pack, RootPart) != 1)
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: it must have one root record");
  pack->root = rootAt(pack, 0);
  return CLC_OK;
}

//===-- The records -----------------------------------------------------------------------===//

typedef struct Checker {
  const clc_pack *pack;
  /// Runs of indices don't overlap. Without that rule, checking them could take quadratic time.
  uint32_t indicesLeft;
  uint32_t largestFrame;
} Checker;

static inline bool isString(const Checker *c, StringRef string) {
  return string < countOf(c->pack, StringsPart);
}

static inline bool isRun(const Checker *c, Run run, PartKind part) {
  return runFits(run, countOf(c->pack, part));
}

static inline bool areIndicesBelow(Checker *c, Run run, uint32_t limit) {
  if (!isRun(c, run, IndicesPart) || run.count > c->indicesLeft)
    return false;
  c->indicesLeft -= run.count;
  for (uint32_t i = 0; i < run.count; ++i)
    if (indexAt(c->pack, run.first + i) >= limit)
      return false;
  return true;
}

static bool isFrame(Checker *c, Frame frame) {
  if (frame.size > c->largestFrame)
    c->largestFrame = frame.size;
  const Header *header = &c->pack->header;
  return runFits((Run){frame.offset, frame.storedSize}, header->totalSize - header->tablesEnd);
}

static bool checkRoot(Checker *c, uint32_t index) {
  RootRecord r = rootAt(c->pack, index);
  return isString(c, r.tag) && areIndicesBelow(c, r.modulesByName, countOf(c->pack, ModulesPart)) &&
         areIndicesBelow(c, r.kernelsByName, countOf(c->pack, KernelsPart)) &&
         areIndicesBelow(c, r.constantsByName, countOf(c->pack, ConstantsPart)) &&
         areIndicesBelow(c, r.constantsById, countOf(c->pack, ConstantsPart));
}

static bool checkName(Checker *c, uint32_t index) { return isString(c, nameAt(c->pack, index)); }

static bool checkModule(Checker *c, uint32_t index) {
  ModuleRecord r = moduleAt(c->pack, index);
  return isString(c, r.name) && isString(c, r.buildOptions) && isFrame(c, r.spirv) &&
         isRun(c, r.sources, SourcesPart) && isRun(c, r.requiredFeatures, NamesPart) &&
         isRun(c, r.capabilities, NamesPart) && isRun(c, r.spirvExtensions, NamesPart) &&
         isRun(c, r.exports, NamesPart) && isRun(c, r.imports, NamesPart);
}

static bool checkSource(Checker *c, uint32_t index) {
  SourceRecord r = sourceAt(c->pack, index);
  return isString(c, r.name) && isString(c, r.options) && isFrame(c, r.text);
}

static bool checkKernel(Checker *c, uint32_t index) {
  KernelRecord r = kernelAt(c->pack, index);
  return isString(c, r.name) && r.module < countOf(c->pack, ModulesPart) &&
         isRun(c, r.arguments, ArgumentsPart) &&
         areIndicesBelow(c, r.argumentsByName, r.arguments.count) &&
         areIndicesBelow(c, r.buffers, r.arguments.count) && isString(c, r.vecTypeHint) &&
         isString(c, r.attributes) && isRun(c, r.requiredFeatures, NamesPart) &&
         isRun(c, r.calls, NamesPart) && isRun(c, r.globals, NamesPart);
}

static bool checkArgument(Checker *c, uint32_t index) {
  ArgumentRecord r = argumentAt(c->pack, index);
  return isString(c, r.name) && r.type < countOf(c->pack, TypesPart);
}

static bool checkType(Checker *c, uint32_t index) {
  TypeRecord r = typeAt(c->pack, index);
  return isString(c, r.typeName) && isString(c, r.baseType) &&
         r.kind <= CLC_ARGUMENT_BUFFER_OR_IMAGE && r.addressQualifier <= CLC_ADDRESS_LOCAL &&
         r.accessQualifier <= CLC_ACCESS_READ_WRITE && isRun(c, r.fields, FieldsPart);
}

static bool checkField(Checker *c, uint32_t index) {
  FieldRecord r = fieldAt(c->pack, index);
  return isString(c, r.name) && isString(c, r.typeName) && isString(c, r.baseType) &&
         runFits(r.fields, index);
}

static bool checkConstant(Checker *c, uint32_t index) {
  ConstantRecord r = constantAt(c->pack, index);
  return r.module < countOf(c->pack, ModulesPart) && isString(c, r.name) && isString(c, r.type) &&
         isConstantSize(r.size);
}

static bool checkBinary(Checker *c, uint32_t index) {
  BinaryRecord r = binaryAt(c->pack, index);
  for (int i = 0; i < IdentityFieldCount; ++i)
    if (!isString(c, r.identity[i]))
      return false;
  return r.module < countOf(c->pack, ModulesPart) && isString(c, r.storedOptions) &&
         isString(c, r.options) && isRun(c, r.settings, SettingsPart) && isFrame(c, r.binary) &&
         r.flags >> BuildNumberShift <= extraOf(c->pack, r.module).builds.count;
}

static bool checkExtra(Checker *c, uint32_t index) {
  ExtraRecord r = extraAt(c->pack, index);
  return index < countOf(c->pack, ModulesPart) && isString(c, r.conditionalOptions) &&
         isRun(c, r.builds, BuildsPart) && r.builds.count <= MostBuilds &&
         (r.builds.count > 0 || !(r.flags & LacksGenericBuild));
}

static bool checkBuild(Checker *c, uint32_t index) {
  BuildRecord r = buildAt(c->pack, index);
  return isString(c, r.device) && isString(c, r.vendor) && isString(c, r.description) &&
         r.code < countOf(c->pack, CodePart);
}

static bool checkCode(Checker *c, uint32_t index) {
  CodeRecord r = codeAt(c->pack, index);
  return isString(c, r.buildOptions) && isString(c, r.conditionalOptions) && isFrame(c, r.spirv) &&
         isRun(c, r.sources, SourcesPart) && isRun(c, r.requiredFeatures, NamesPart) &&
         isRun(c, r.limits, LimitsPart) && isRun(c, r.shapes, ShapesPart);
}

static bool checkShape(Checker *c, uint32_t index) {
  return isString(c, shapeAt(c->pack, index).kernel);
}

static bool checkAbsence(Checker *c, uint32_t index) {
  AbsenceRecord r = absenceAt(c->pack, index);
  return r.kernel < countOf(c->pack, KernelsPart) &&
         r.build <= extraOf(c->pack, kernelAt(c->pack, r.kernel).module).builds.count;
}

static inline bool checkTable(Checker *c, PartKind part, bool (*check)(Checker *, uint32_t),
                              clc_error *error) {
  for (uint32_t i = 0; i < countOf(c->pack, part); ++i)
    if (!check(c, i))
      return CLC_FAIL(false, error, "damaged container: record %zu of the part '%s' is invalid",
                      (size_t)i, partIds[part]);
  return true;
}

static clc_status checkRecords(const clc_pack *pack, clc_error *error) {
  Checker c = {pack, countOf(pack, IndicesPart), 0};
  bool valid =
      checkTable(&c, RootPart, checkRoot, error) && checkTable(&c, NamesPart, checkName, error) &&
      checkTable(&c, ModulesPart, checkModule, error) &&
      checkTable(&c, SourcesPart, checkSource, error) &&
      checkTable(&c, KernelsPart, checkKernel, error) &&
      checkTable(&c, ArgumentsPart, checkArgument, error) &&
      checkTable(&c, TypesPart, checkType, error) &&
      checkTable(&c, FieldsPart, checkField, error) &&
      checkTable(&c, ConstantsPart, checkConstant, error) &&
      checkTable(&c, BinariesPart, checkBinary, error) &&
      checkTable(&c, ExtrasPart, checkExtra, error) &&
      checkTable(&c, BuildsPart, checkBuild, error) && checkTable(&c, CodePart, checkCode, error) &&
      checkTable(&c, ShapesPart, checkShape, error) &&
      checkTable(&c, AbsencesPart, checkAbsence, error);
  if (!valid)
    return CLC_DAMAGED;
  if (c.largestFrame > CLC_MAX_UNPACKED_SIZE)
    return CLC_FAIL(CLC_TOO_LARGE, error,
                    "a module or source of the container declares more than the limit of %zu MiB",
                    CLC_MAX_UNPACKED_SIZE >> 20);
  return CLC_OK;
}

//===-- Opening and closing ---------------------------------------------------------------===//

clc_status clc_pack_open_memory(const void *bytes, size_t size, clc_pack **pack, clc_error *error) {
  *pack = NULL;
  clc_pack opened = {.bytes = bytes};
  clc_status status = readHeader(bytes, size, &opened.header, error);
  if (status != CLC_OK)
    return status;
  if (tablesChecksum(&opened.header, bytes) != fromWide(opened.header.checksum))
    return CLC_FAIL(CLC_DAMAGED, error, "damaged container: its checksum does not match");
  status = readParts(&opened, error);
  if (status == CLC_OK)
    status = checkRecords(&opened, error);
  if (status != CLC_OK)
    return status;

  *pack = malloc(sizeof **pack);
  if (!*pack)
    return CLC_FAIL(CLC_OUT_OF_MEMORY, error, "out of memory");
  **pack = opened;
  return CLC_OK;
}

static clc_status failToRead(clc_error *error) {
  return CLC_FAIL(CLC_IO_ERROR, error, "cannot read the container: %s", strerror(errno));
}

/// Allocates only once the header has vouched for the size. The caller releases `*bytes`.
static clc_status loadFile(FILE *file, bool maps, void **bytes, size_t *size, clc_error *error) {
  unsigned char start[PartTableStart] = {0};
  size_t startSize = fread(start, 1, sizeof start, file);
  if (ferror(file) || fseek(file, 0, SEEK_END) != 0)
    return failToRead(error);
  long end = ftell(file);
  if (end < 0 || fseek(file, 0, SEEK_SET) != 0)
    return failToRead(error);

  Header header;
  clc_status status =
      readHeader(start, startSize < sizeof start ? startSize : (size_t)end, &header, error);
  if (status != CLC_OK)
    return status;
  if (maps) {
    *size = header.totalSize;
    *bytes = clc_map_to_read(file, *size);
    return *bytes ? CLC_OK : failToRead(error);
  }
  *bytes = malloc(header.totalSize);
  if (!*bytes)
    return CLC_FAIL(CLC_OUT_OF_MEMORY, error, "out of memory");
  *size = fread(*bytes, 1, header.totalSize, file);
  return ferror(file) ? failToRead(error) : CLC_OK;
}

static void releaseBytes(void *bytes, size_t size, bool isMapped) {
  if (bytes && isMapped)
    clc_unmap(bytes, size);
  else
    free(bytes);
}

static clc_status openPath(const char *path, bool maps, clc_pack **pack, clc_error *error) {
  *pack = NULL;
  FILE *file = clc_open_to_read(path);
  if (!file)
    return failToRead(error);
  setvbuf(file, NULL, _IONBF, 0); // Seeking would fill a buffer twice for nothing.
  void *bytes = NULL;
  size_t size = 0;
  clc_status status = loadFile(file, maps, &bytes, &size, error);
  fclose(file);

  if (status == CLC_OK)
    status = clc_pack_open_memory(bytes, size, pack, error);
  if (status != CLC_OK) {
    releaseBytes(bytes, size, maps);
    return status;
  }
  (*pack)->ownedBytes = bytes;
  (*pack)->isMapped = maps;
  return CLC_OK;
}

clc_status clc_pack_open_file(const char *path, clc_pack **pack, clc_error *error) {
  return openPath(path, false, pack, error);
}

clc_status clc_pack_map_file(const char *path, clc_pack **pack, clc_error *error) {
  return openPath(path, true, pack, error);
}

void clc_pack_close(clc_pack *pack) {
  if (pack)
    releaseBytes(pack->ownedBytes, pack->header.totalSize, pack->isMapped);
  free(pack);
}
