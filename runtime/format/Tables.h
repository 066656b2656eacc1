// An open container, and how the reader gets at its records. Nothing here checks bounds: Open.c
// has done that.

#ifndef CLC_RUNTIME_FORMAT_TABLES_H
#define CLC_RUNTIME_FORMAT_TABLES_H

#include "Format.h"
#include "clc-tools/reader.h"

#include <string.h>

typedef struct Table {
  const unsigned char *bytes;
  uint32_t count, stride;
} Table;

struct clc_pack {
  const unsigned char *bytes;
  void *ownedBytes; ///< Null if they are borrowed.
  bool isMapped;
  Header header;
  RootRecord root;
  Table tables[PartKindCount];
};

static inline uint32_t loadWord(const unsigned char *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void loadWords(const unsigned char *bytes, void *record, size_t size) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  memcpy(record, bytes, size);
#else
  for (size_t i = 0; i < size; i += 4) {
    uint32_t word = loadWord(bytes + i);
    memcpy((char *)record + i, &word, 4);
  }
#endif
}

static inline uint32_t countOf(const clc_pack *pack, PartKind part) {
  return pack->tables[part].count;
}

#define CLC_DEFINE_ACCESSOR(name, Record, part)                                                    \
  static inline Record name(const clc_pack *pack, uint32_t index) {                                \
    Record record;                                                                                 \
    const Table *table = &pack->tables[part];                                                      \
    loadWords(table->bytes + (size_t)index * table->stride, &record, sizeof record);               \
    return record;                                                                                 \
  }

CLC_DEFINE_ACCESSOR(rootAt, RootRecord, RootPart)
CLC_DEFINE_ACCESSOR(nameAt, StringRef, NamesPart)
CLC_DEFINE_ACCESSOR(indexAt, uint32_t, IndicesPart)
CLC_DEFINE_ACCESSOR(moduleAt, ModuleRecord, ModulesPart)
CLC_DEFINE_ACCESSOR(sourceAt, SourceRecord, SourcesPart)
CLC_DEFINE_ACCESSOR(kernelAt, KernelRecord, KernelsPart)
CLC_DEFINE_ACCESSOR(argumentAt, ArgumentRecord, ArgumentsPart)
CLC_DEFINE_ACCESSOR(typeAt, TypeRecord, TypesPart)
CLC_DEFINE_ACCESSOR(fieldAt, FieldRecord, FieldsPart)
CLC_DEFINE_ACCESSOR(constantAt, ConstantRecord, ConstantsPart)
CLC_DEFINE_ACCESSOR(binaryAt, BinaryRecord, BinariesPart)
CLC_DEFINE_ACCESSOR(settingAt, SettingRecord, SettingsPart)
CLC_DEFINE_ACCESSOR(codeAt, CodeRecord, CodePart)
CLC_DEFINE_ACCESSOR(limitAt, LimitRecord, LimitsPart)
CLC_DEFINE_ACCESSOR(shapeAt, ShapeRecord, ShapesPart)
CLC_DEFINE_ACCESSOR(absenceAt, AbsenceRecord, AbsencesPart)
CLC_DEFINE_ACCESSOR(extraAt, ExtraRecord, ExtrasPart)

static inline BuildRecord buildAt(const clc_pack *pack, uint32_t index) {
  BuildRecord record = {0};
  const Table *table = &pack->tables[BuildsPart];
  loadWords(table->bytes + (size_t)index * table->stride, &record,
            table->stride < sizeof record ? (size_t)ShortestBuildRecord : sizeof record);
  return record;
}

static inline ExtraRecord extraOf(const clc_pack *pack, uint32_t module) {
  return module < countOf(pack, ExtrasPart) ? extraAt(pack, module) : (ExtraRecord){0};
}

/// "" for none.
static inline const char *stringAt(const clc_pack *pack, StringRef string) {
  return (const char *)pack->tables[StringsPart].bytes + string;
}

/// As clc_pack_unpack_module.
clc_status clc_unpack_frame(const clc_pack *pack, Frame frame, void *buffer, size_t capacity);

static inline bool runFits(Run run, uint32_t limit) {
  return run.first <= limit && run.count <= limit - run.first;
}

#endif
