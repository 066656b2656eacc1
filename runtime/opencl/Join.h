// Makes one text of several units of embedded source, which means what they mean when linked.

#ifndef CLC_RUNTIME_OPENCL_JOIN_H
#define CLC_RUNTIME_OPENCL_JOIN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A unit's macros end with it. What it declares at file scope is renamed where another unit has
/// the same name, and an external symbol gets its name back in the object code. The text needs a
/// compiler that is built on Clang. A clash that was missed makes it fail to compile.
///
/// Null if the units can't be joined safely. The caller frees the text.
char *clc_join_units(const char *const *texts, size_t count);

#ifdef __cplusplus
}
#endif

#endif
