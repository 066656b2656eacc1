// Finds every file that a driver might read for a build, without its preprocessor.
//
// It errs on one side only. Whatever could be an #include counts as one, in any branch and even in
// a comment. Its header is looked for in every folder where a driver might look, under every way of
// splitting the options. An option, a directive or a macro that is not understood ends the search.

#ifndef CLC_RUNTIME_OPENCL_INCLUDES_H
#define CLC_RUNTIME_OPENCL_INCLUDES_H

#include "clc-tools/reader.h"
#include "runtime/base/Hash.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SourceText {
  const char *name; ///< Of a header that is given to clCompileProgram; else empty.
  const char *text;
  size_t size;
} SourceText;

/// Adds the files' paths and contents to the key. Returns false if they can't be known, or if the
/// result depends on the time; `reason`, which may be null, then says why. Without texts, as for a
/// link, this only checks the options.
bool clc_digest_includes(const SourceText *texts, size_t count, const char *options, Digest *key,
                         clc_error *reason);

#ifdef __cplusplus
}
#endif

#endif
