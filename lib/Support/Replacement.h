// Replacing a file in one step, so that a reader or a crash sees the old contents or the new.

#ifndef CLC_SUPPORT_REPLACEMENT_H
#define CLC_SUPPORT_REPLACEMENT_H

#include <sys/types.h>

#include <string>
#include <string_view>

namespace clc {

/// New contents in a temporary file, which is gone when this is. The calls return false, with
/// errno set, if they fail.
class Replacement {
public:
  static constexpr std::string_view temporarySuffix = ".partial";

  /// Paths are relative to the open `folder`. The temporary file's starts with `temporaryPrefix`,
  /// which must lie beside the target.
  Replacement(int folder, std::string target, std::string temporaryPrefix)
      : folder(folder), target(std::move(target)), prefix(std::move(temporaryPrefix)) {}
  Replacement(const Replacement &) = delete;
  Replacement &operator=(const Replacement &) = delete;
  ~Replacement();

  /// With `exactMode`, the umask takes nothing from the permissions.
  bool write(std::string_view bytes, mode_t mode, bool exactMode = false);
  /// Makes `write` and `commit` wait until the disk has their result.
  void makeDurable() { isDurable = true; }
  bool commit();

private:
  int folder;
  std::string target;
  std::string prefix;
  std::string temporary;
  bool isDurable = false;
};

} // namespace clc

#endif
