// The state of a clc_program.

#ifndef CLC_RUNTIME_PROGRAM_H
#define CLC_RUNTIME_PROGRAM_H

#include "clc-tools/runtime.h"

/// A value that the application gave a specialization constant.
typedef struct Setting {
  uint32_t id;
  size_t size;
  union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
  } value;
} Setting;

struct clc_program {
  const clc_pack *pack;
  clc_module module;
  Setting *settings;
  size_t settingCount;
  clc_origin requiredOrigin;

  // Of the last build.
  cl_device_id device;
  cl_program handle;
  clc_origin origin;
  char *log;
};

/// Releases what the last build left.
void clc_forget_build(clc_program *program);

#endif
