// Formats what kernels have printed. Their buffer starts with the number of words that they asked
// for, which may be more than it has. A record is the id of a format, and then its arguments.

#ifndef CLC_RUNTIME_VULKAN_PRINTF_H
#define CLC_RUNTIME_VULKAN_PRINTF_H

#include "Module.h"

#ifdef __cplusplus
extern "C" {
#endif

/// `buffer` has the module's `printSize`. A kernel may have written anything into it.
clc_status clc_vk_print_records(const Module *module, const unsigned char *buffer,
                                clc_vk_printer *printer, void *userData, clc_error *error);

#ifdef __cplusplus
}
#endif

#endif
