// Tells builds of the compiler apart. A version string would miss a distribution's patches, a time
// stamp differs between machines, and hashing LLVM takes longer than a compile. So a file is
// identified by its ELF build id, and by its contents only if it has none.

#ifndef CLC_SUPPORT_IDENTITY_H
#define CLC_SUPPORT_IDENTITY_H

#include "Support/Diagnostics.h"
#include "Support/Serialize.h"

namespace clc {

struct LoadedFile {
  std::string path;
  std::string fingerprint; ///< As fingerprintOf gave it.
};

struct Identity {
  Digest digest; ///< The same on every machine that has this build.
  std::vector<LoadedFile> files;
};

auto fieldsOf(Like<LoadedFile> auto &record) {
  auto &[path, fingerprint] = record;
  return std::tie(path, fingerprint);
}

auto fieldsOf(Like<Identity> auto &record) {
  auto &[digest, files] = record;
  return std::tie(digest, files);
}

/// Identifies the running code: the file that holds this library, and the compiler libraries that
/// are loaded.
Result<Identity> identifySelf();

/// The real path of the shared library or program that holds this code.
std::string ownFile();

} // namespace clc

#endif
