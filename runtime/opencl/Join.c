#include "Join.h"

#include "Names.h"
#include "runtime/base/Status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Without a buffer, it only counts.
typedef struct Output {
  char *buffer;
  size_t size, used;
} Output;

CLC_PRINTF(2) static void print(Output *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(out->buffer ? out->buffer + out->used : NULL,
                         out->buffer ? out->size - out->used : 0, format, arguments);
  va_end(arguments);
  out->used += length > 0 ? (size_t)length : 0;
}

typedef struct Units {
  const char *const *texts;
  Names *names;
  size_t count;
} Units;

static bool needsNewName(const Units *units, size_t unit, const Name *name) {
  if (!(name->roles & (IsType | IsStatic | IsExternal)) || name->roles & (IsMacro | IsKernel))
    return false;
  for (size_t other = 0; other < units->count; ++other)
    if (other != unit && clc_has_name(&units->names[other], name))
      return true;
  return false;
}

static void printRenaming(Output *out, const char *prefix, const Name *name, size_t unit) {
  print(out, "#undef %s%.*s\n#define %s%.*s %s%.*s_clc%zu\n", prefix, name->length, name->text,
        prefix, name->length, name->text, prefix, name->length, name->text, unit);
}

/// False if a new name would change what a condition sees.
static bool printUnit(Output *out, const Units *units, size_t unit) {
  // CLC_SPEC_CONSTANT declares an enumerator too.
  static const char idPrefix[] = "__clc_spec_id_";
  const Names *names = &units->names[unit];
  // An attribute may be spelled like a name that is replaced.
  print(out, "#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Wpragmas\"\n"
             "#pragma clang diagnostic error \"-Wunknown-attributes\"\n");
  for (size_t i = 0; i < names->count; ++i) {
    const Name *name = &names->items[i];
    bool isRenamed = needsNewName(units, unit, name);
    if (isRenamed || name->roles & IsMacro)
      print(out, "#pragma push_macro(\"%.*s\")\n", name->length, name->text);
    if (!isRenamed)
      continue;
    if (name->roles & IsInCondition)
      return false;
    if ((name->roles & (IsExternal | IsStatic)) == IsExternal)
      print(out, "#pragma redefine_extname %.*s_clc%zu %.*s\n", name->length, name->text, unit,
            name->length, name->text);
    printRenaming(out, "", name, unit);
    if (name->isSpecConstant)
      printRenaming(out, idPrefix, name, unit);
  }
  print(out, "%s\n#pragma clang diagnostic pop\n", units->texts[unit]);
  if (strstr(units->texts[unit], "FP_CONTRACT"))
    print(out, "#pragma OPENCL FP_CONTRACT DEFAULT\n");
  for (size_t i = 0; i < names->count; ++i) {
    const Name *name = &names->items[i];
    if (name->roles & IsMacro || needsNewName(units, unit, name))
      print(out, "#pragma pop_macro(\"%.*s\")\n", name->length, name->text);
  }
  return true;
}

static bool printUnits(Output *out, const Units *units) {
  for (size_t unit = 0; unit < units->count; ++unit)
    if (!printUnit(out, units, unit))
      return false;
  return true;
}

char *clc_join_units(const char *const *texts, size_t count) {
  Units units = {texts, calloc(count, sizeof(Names)), count};
  bool isSafe = units.names;
  for (size_t i = 0; i < count && isSafe; ++i)
    isSafe = clc_find_names(texts[i], &units.names[i]);

  Output counted = {0}, out = {0};
  if (isSafe && printUnits(&counted, &units)) {
    out = (Output){malloc(counted.used + 1), counted.used + 1};
    if (out.buffer)
      printUnits(&out, &units);
  }
  for (size_t i = 0; i < count && units.names; ++i)
    free(units.names[i].items);
  free(units.names);
  return out.buffer;
}
