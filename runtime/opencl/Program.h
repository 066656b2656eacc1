// The state of a clc_program.

#ifndef CLC_RUNTIME_OPENCL_PROGRAM_H
#define CLC_RUNTIME_OPENCL_PROGRAM_H

#include "clc-tools/runtime.h"
#include "runtime/choice/Facts.h"
#include "runtime/format/Builds.h"
#include "runtime/store/BinaryCache.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A value that the application gave a specialization constant.
typedef struct Setting {
  uint32_t id;
  size_t size;
  bool isDefault;
  union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
  } value;
} Setting;

static inline uint64_t bitsOf(const Setting *setting) {
  switch (setting->size) {
  case 1:
    return setting->value.u8;
  case 2:
    return setting->value.u16;
  case 4:
    return setting->value.u32;
  default:
    return setting->value.u64;
  }
}

/// A constant that is set to its default is as good as one left alone.
static inline bool changesBuild(const Setting *setting, const Candidate *candidate) {
  return candidate->hasOwnDefaults || !setting->isDefault;
}

/// Among the stored options of a binary that was baked from source whose kernels have other
/// arguments than the tables say.
#define CLC_OTHER_ARGUMENTS_OPTION "-D__CLC_OTHER_ARGUMENTS"

/// What a build has to do with the cache.
typedef struct Caching {
  BinaryCache cache;
  bool knowsDriver;
  Digest driver; ///< Of its identity.
  Digest key;
  Digest lastKey; ///< Of all candidates, before the build.
  bool isWanted;  ///< The cache lacked this build's binary, and can take it.
  Digest stored;  ///< Of the binary as it was last stored.
} Caching;

struct clc_program {
  const clc_pack *pack;
  clc_module module;
  Setting *settings; ///< Ordered by id.
  size_t settingCount;
  clc_origin requiredOrigin;
  bool checksArguments;
  bool wantsCache;
  char *cacheFolder; ///< Null leaves it to the environment.

  // Of the last build.
  cl_device_id device;
  cl_program handle;
  Candidate chosen; ///< Only with a handle.
  clc_origin origin;
  bool refusesVendorOptions;
  clc_binary binary;
  Caching caching;
  char *log;
};

/// The arguments of one clc_program_build.
typedef struct Build {
  clc_program *program;
  cl_context context;
  cl_device_id device;
  const char *options; ///< The application's.
  DeviceFacts facts;
} Build;

/// Releases what the last build left.
void clc_forget_build(clc_program *program);

/// The caller frees the result, which is null on failure. A unit's text ends with a NUL.
clc_status clc_unpack_spirv(const clc_pack *pack, const Candidate *candidate, void **spirv);
clc_status clc_unpack_unit(const clc_pack *pack, const Candidate *candidate, uint32_t index,
                           clc_source *source, char **text);

/// The container's options for clBuildProgram with a binary of the candidate. The caller frees
/// them.
char *clc_options_for_binary(const Build *build, const Candidate *candidate);

/// The container's options, which are null without the memory, and then the application's. The
/// caller frees the result.
char *clc_join_options(const char *stored, const char *given);

#ifdef __cplusplus
}
#endif

#endif
