#include "Support/FolderLock.h"

#include "Support/File.h"

#include <fcntl.h>
#include <sys/file.h>

namespace clc {

Result<Descriptor> lockFolderOf(const std::string &path) {
  std::string folder = path.substr(0, path.rfind('/') + 1) + ".";
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || flock(lock.get(), LOCK_EX) != 0)
    return inputError(path, "cannot lock its folder: " + describeError(errno));
  return lock;
}

} // namespace clc
