// The names in a unit of embedded source, found without preprocessing it. Embedding has removed its
// comments, and continues lines only between tokens.

#ifndef CLC_RUNTIME_OPENCL_NAMES_H
#define CLC_RUNTIME_OPENCL_NAMES_H

#include <stdbool.h>
#include <stddef.h>

enum {
  IsMacro = 1,       ///< The unit defines or undefines it.
  IsInCondition = 2, ///< An #if or the like tests it.
  IsType = 4,        ///< A typedef, tag or enumerator at file scope.
  IsStatic = 8,      ///< A function or variable of this unit alone.
  IsExternal = 16,
  IsKernel = 32
};

typedef struct Name {
  const char *text; ///< Points into the unit, and has no NUL.
  int length;
  unsigned roles;
  bool isSpecConstant;
} Name;

typedef struct Names {
  Name *items; ///< Every identifier, once and in order. The caller frees them.
  size_t count;
} Names;

/// False if the unit has something that reaches past its end, or hides what it declares.
bool clc_find_names(const char *text, Names *names);

bool clc_has_name(const Names *names, const Name *name);

#endif
