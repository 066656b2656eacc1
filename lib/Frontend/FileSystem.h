// The files that Clang sees: the job's own, the built-in headers, and the disk.

#ifndef CLC_FRONTEND_FILESYSTEM_H
#define CLC_FRONTEND_FILESYSTEM_H

#include "Worker/Job.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace clc::frontend {

/// Folders that exist only here.
constexpr std::string_view builtinFolder = "<built-in>";
constexpr std::string_view givenHeaderFolder = "<header>";

using Files = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// Decodes each file as it is read, reads none twice, and records in `result` every question that
/// went to the disk. Both arguments must outlive it.
Files createFileSystem(const Job &job, JobResult &result);

} // namespace clc::frontend

#endif
