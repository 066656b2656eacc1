// Tells builds of the compiler apart. A version string would miss a distribution's patches, a time
// stamp differs between machines, and hashing LLVM takes longer than a compile. So a file is
// identified by its ELF build id, and by its contents only if it has none.

#ifndef CLC_CACHE_IDENTITY_H
#define CLC_CACHE_IDENTITY_H

#include "Support/Diagnostics.h"
#include "Support/Hash.h"

namespace clc::cache {

/// Identifies a program and the compiler libraries that it would load, without running it.
Result<Digest> identifyProgram(const std::string &path);

/// Identifies the running code: the file that holds this library, and the compiler libraries that
/// are loaded.
Result<Digest> identifySelf();

} // namespace clc::cache

#endif
