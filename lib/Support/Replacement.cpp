#include "Support/Replacement.h"

#include "Support/Descriptor.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>

namespace clc {

Replacement::~Replacement() {
  if (!temporary.empty())
    unlinkat(folder, temporary.c_str(), 0);
}

bool Replacement::write(std::string_view bytes, mode_t mode, bool exactMode) {
  // mkstemp would ignore the umask.
  Descriptor file;
  for (unsigned attempt = 0; !file; ++attempt) {
    std::string path = fmt::format("{}{}-{}{}", prefix, gettid(), attempt, temporarySuffix);
    file = Descriptor(openat(folder, path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file)
      temporary = std::move(path);
    else if (errno != EEXIST)
      return false;
  }
  if (exactMode)
    fchmod(file.get(), mode);
  return writeAll(file.get(), bytes) && (!isDurable || fsync(file.get()) == 0) && file.close();
}

bool Replacement::commit() {
  // ext4 starts writing a file to disk when a plain rename makes it replace another. After an
  // exchange, the destructor removes the earlier contents.
  if (!isDurable &&
      renameat2(folder, temporary.c_str(), folder, target.c_str(), RENAME_EXCHANGE) == 0)
    return true;
  if (renameat(folder, temporary.c_str(), folder, target.c_str()) != 0)
    return false;
  temporary.clear();
  // If this fails, a power cut leaves the earlier contents, which are whole too.
  if (std::string parent = target.substr(0, target.rfind('/') + 1) + "."; isDurable)
    fsync(Descriptor(openat(folder, parent.c_str(), O_RDONLY | O_CLOEXEC)).get());
  return true;
}

} // namespace clc
