// How a module tells the runtime which options -D and -U would have changed it. Each source adds an
// OpString of the prefix and of marks: one for each name that its preprocessor met, and one for
// each NAME=VALUE of those that it was compiled with. A module without such a string tells nothing.

#ifndef CLC_RUNTIME_FORMAT_MACROMARK_H
#define CLC_RUNTIME_FORMAT_MACROMARK_H

#include <stddef.h>
#include <stdint.h>

#define CLC_MACRO_MARKS_PREFIX "clc.macros."

enum { MacroMarkLength = 5 };

/// Writes 30 bits of the text's FNV-1a hash, which keeps the module small and the names unread.
static inline void clc_macro_mark(const char *text, size_t size, char mark[MacroMarkLength]) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; ++i)
    hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3;
  hash ^= hash >> 32;
  for (int i = 0; i < MacroMarkLength; ++i, hash >>= 6)
    mark[i] = (char)('0' + (hash & 63));
}

#endif
