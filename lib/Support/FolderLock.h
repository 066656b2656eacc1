// For processes that read a file, change it and replace it. The file itself can't hold the lock, as
// it is a new one each time.

#ifndef CLC_SUPPORT_FOLDERLOCK_H
#define CLC_SUPPORT_FOLDERLOCK_H

#include "Support/Descriptor.h"
#include "Support/Diagnostics.h"

namespace clc {

/// Waits for the lock on the file's folder, which lasts until the descriptor is closed.
Result<Descriptor> lockFolderOf(const std::string &path);

} // namespace clc

#endif
