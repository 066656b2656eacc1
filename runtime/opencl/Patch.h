// Changes to a module's words before a driver sees them. They stay within the words, whatever those
// hold.

#ifndef CLC_RUNTIME_OPENCL_PATCH_H
#define CLC_RUNTIME_OPENCL_PATCH_H

#include "Program.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes the value the constant's default: a device before OpenCL 2.2 has no other way to set it,
/// and the binary of rusticl 25.0 is the SPIR-V that it was given, without the values that were
/// set. Returns false for a module that has no such constant.
bool clc_set_default(uint32_t *words, size_t count, const Setting *setting);

/// Whether the module declares SPV_KHR_no_integer_wrap_decoration.
bool clc_has_wrap_extension(const uint32_t *words, size_t count);

/// Removes that extension and its decorations, and returns the new count.
size_t clc_drop_wrap_hints(uint32_t *words, size_t count);

/// What follows the prefix in the next OpString that has it, or null. `*position` starts at 0.
const char *clc_next_string(const uint32_t *words, size_t count, const char *prefix,
                            size_t *position);

#ifdef __cplusplus
}
#endif

#endif
