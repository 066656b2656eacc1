// The records of format 1, shared by the reader (C) and the writer (C++). docs/container.md is the
// specification. The format is frozen: a record may only grow at its end, and zero in a new word
// must mean what its absence meant.
//
// Every record is a run of little-endian 32-bit words, so none has padding and one loop converts
// the byte order of any of them.

#ifndef CLC_RUNTIME_FORMAT_FORMAT_H
#define CLC_RUNTIME_FORMAT_FORMAT_H

#include "Identity.h"
#include "runtime/base/Hash.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
namespace clc::format {
extern "C" {
#endif

#define CLC_PACK_MAGIC "\211CLPK\r\n\032"

enum { MagicSize = 8, MajorVersion = 1 };

/// A file states the lowest minor version that has all its parts.
enum {
  FirstMinorVersion = 0,
  MinorVersionOfBinaries = 1,
  MinorVersionOfBuilds = 2,
  MinorVersionOfDescriptions = 3 ///< Also of absences, and of generations.
};

typedef struct Wide {
  uint32_t low, high;
} Wide;

/// An offset into the string pool; 0 for none.
typedef uint32_t StringRef;

/// Consecutive records of some table.
typedef struct Run {
  uint32_t first, count;
} Run;

/// A zstd frame.
typedef struct Frame {
  uint32_t offset; ///< From Header::tablesEnd.
  uint32_t storedSize, size;
  Wide checksum; ///< Of the stored bytes: zstd's own misses changes that decode alike.
} Frame;

/// Follows the magic number.
typedef struct Header {
  uint32_t version; ///< The major version in the low half, the minor in the high half.
  uint32_t totalSize;
  Wide checksum;
  uint32_t tablesEnd; ///< Where the checksummed parts end and the frames begin.
  uint32_t partCount;
} Header;

enum {
  ChecksumStart = MagicSize + offsetof(Header, tablesEnd),
  PartTableStart = MagicSize + sizeof(Header)
};

enum { PartIsRequired = 1 };

typedef struct Part {
  uint32_t id; ///< Four characters.
  uint32_t flags, offset, count, stride;
} Part;

/// Indexes CLC_PACK_PART_IDS.
typedef enum PartKind {
  RootPart,
  StringsPart,
  NamesPart,   ///< StringRefs, for lists of strings.
  IndicesPart, ///< Indices of records, for look-up orders.
  ModulesPart,
  SourcesPart,
  KernelsPart,
  ArgumentsPart,
  TypesPart,
  FieldsPart,
  ConstantsPart,
  BinariesPart, ///< This part and the later ones are optional.
  SettingsPart,
  ExtrasPart,
  BuildsPart,
  CodePart,
  LimitsPart,
  ShapesPart,
  AbsencesPart,
  PartKindCount
} PartKind;

#define CLC_PACK_PART_IDS                                                                          \
  {                                                                                                \
    "ROOT", "STRS", "NAMS", "INDX", "MODS", "SRCS", "KERN", "ARGS", "TYPS", "FLDS", "CONS",        \
        "BINS", "SETS", "MEXT", "BLDS", "CODE", "LIMS", "SHPS", "LACK"                             \
  }

typedef struct RootRecord {
  StringRef tag;
  Run modulesByName, kernelsByName, constantsByName, constantsById;
} RootRecord;

typedef struct ModuleRecord {
  StringRef name, buildOptions;
  uint32_t spirvMajor, spirvMinor, addressBits;
  Frame spirv;
  Run sources;
  Run requiredFeatures, capabilities, spirvExtensions, exports, imports;
} ModuleRecord;

typedef struct SourceRecord {
  StringRef name, options;
  Frame text;
} SourceRecord;

enum {
  HasReqdWorkGroupSize = 1,
  HasWorkGroupSizeHint = 2,
  HasReqdSubGroupSize = 4,
  HasLocalMemorySize = 8,
  HasCalls = 16,
  HasGlobals = 32
};

typedef struct KernelRecord {
  StringRef name;
  uint32_t module, flags;
  Run arguments, argumentsByName, buffers;
  uint32_t reqdWorkGroupSize[3], workGroupSizeHint[3], reqdSubGroupSize;
  StringRef vecTypeHint, attributes;
  Wide localMemorySize;
  Run requiredFeatures, calls, globals;
} KernelRecord;

typedef struct ArgumentRecord {
  StringRef name;
  uint32_t type;
} ArgumentRecord;

enum {
  HasFields = 1,
  HasTypeQualifiers = 2,
  HasSize = 4,
  HasAlignment = 8,
  HasPointeeSize = 16,
  HasPointeeAlignment = 32
};

/// All of an argument but its name, so that arguments can share it.
typedef struct TypeRecord {
  StringRef typeName, baseType;
  uint32_t flags, kind, addressQualifier, accessQualifier, typeQualifiers;
  Wide size, alignment, pointeeSize, pointeeAlignment;
  Run fields;
} TypeRecord;

typedef struct FieldRecord {
  StringRef name, typeName, baseType;
  uint32_t flags;
  Wide offset, size, alignment;
  Run fields; ///< These come before this record, which rules out cycles.
} FieldRecord;

typedef struct ConstantRecord {
  uint32_t id, module;
  StringRef name, type;
  uint32_t size;
  Wide defaultBits;
} ConstantRecord;

/// The high half of the flags is the number of the build.
enum { BuiltFromSource = 1, BuildNumberShift = 16 };

typedef struct BinaryRecord {
  uint32_t module, flags;
  StringRef identity[IdentityFieldCount];
  uint32_t addressBits;
  StringRef storedOptions, options;
  Run settings;
  Frame binary;
} BinaryRecord;

typedef struct SettingRecord {
  uint32_t id;
  Wide bits;
} SettingRecord;

enum { LacksGenericBuild = 1 };
enum { MostBuilds = 0xffff }; ///< Of one module.

/// Continues the ModuleRecord of the same index.
typedef struct ExtraRecord {
  uint32_t flags;
  StringRef conditionalOptions;
  Run builds;
} ExtraRecord;

/// Only says whom a CodeRecord is for, so that equal builds cost little.
typedef struct BuildRecord {
  StringRef device, vendor;
  uint32_t spirvCeiling; ///< As Header::version; 0 for none.
  uint32_t code;
  StringRef description; ///< Since 1.3. A file that has none ends its records before this.
} BuildRecord;

enum { ShortestBuildRecord = offsetof(BuildRecord, description) };

enum { HasOwnDefaults = 1 };

typedef struct CodeRecord {
  uint32_t form, flags;
  StringRef buildOptions, conditionalOptions;
  uint32_t spirvMajor, spirvMinor, addressBits;
  Frame spirv;
  Run sources, requiredFeatures, limits, shapes;
} CodeRecord;

typedef struct LimitRecord {
  uint32_t kind;
  Wide amount;
} LimitRecord;

/// Zeros stand for an attribute that the kernel lacks.
typedef struct ShapeRecord {
  StringRef kernel;
  uint32_t reqdWorkGroupSize[3], workGroupSizeHint[3], reqdSubGroupSize;
} ShapeRecord;

/// A kernel of the tables that one build of its module does not have.
typedef struct AbsenceRecord {
  uint32_t kernel;
  uint32_t build; ///< 0 for the generic one, and from 1 for the listed ones.
} AbsenceRecord;

static inline bool isConstantSize(uint32_t size) {
  return size == 1 || size == 2 || size == 4 || size == 8;
}

static inline uint64_t fromWide(Wide value) { return (uint64_t)value.high << 32 | value.low; }

/// The value of Header::checksum for a file that holds at least `header->tablesEnd` bytes.
static inline uint64_t tablesChecksum(const Header *header, const void *file) {
  Wide seed = {header->version, header->totalSize};
  return clc_checksum((const char *)file + ChecksumStart, header->tablesEnd - ChecksumStart,
                      fromWide(seed));
}

#ifdef __cplusplus
}
} // namespace clc::format
#endif

#endif
