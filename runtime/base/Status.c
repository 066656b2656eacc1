#include "Status.h"

#include <stdarg.h>
#include <stdio.h>

const char *clc_status_string(clc_status status) {
  static const char *const strings[] = {[CLC_OK] = "success",
                                        [CLC_NOT_FOUND] = "not found",
                                        [CLC_AMBIGUOUS] = "the name is ambiguous",
                                        [CLC_OUT_OF_RANGE] = "out of range",
                                        [CLC_INVALID_ARGUMENT] = "invalid argument",
                                        [CLC_NOT_A_CONTAINER] = "not a container",
                                        [CLC_DAMAGED] = "damaged",
                                        [CLC_TOO_NEW] = "too new",
                                        [CLC_TOO_LARGE] = "too large",
                                        [CLC_OUT_OF_MEMORY] = "out of memory",
                                        [CLC_IO_ERROR] = "input or output error",
                                        [CLC_UNSUPPORTED_DEVICE] = "unsupported device",
                                        [CLC_BUILD_FAILED] = "the build failed",
                                        [CLC_OPENCL_ERROR] = "an OpenCL call failed",
                                        [CLC_VULKAN_ERROR] = "a Vulkan call failed"};
  return (size_t)status < sizeof strings / sizeof *strings ? strings[status] : "unknown status";
}

void clc_set_error(clc_error *error, const char *format, ...) {
  if (!error)
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
}
