// An owner for a POSIX file descriptor.

#ifndef CLC_SUPPORT_DESCRIPTOR_H
#define CLC_SUPPORT_DESCRIPTOR_H

#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <utility>

namespace clc {

class Descriptor {
public:
  explicit Descriptor(int descriptor = -1) : owned(descriptor) {}
  Descriptor(Descriptor &&other) noexcept : owned(std::exchange(other.owned, -1)) {}
  Descriptor &operator=(Descriptor &&other) noexcept {
    std::swap(owned, other.owned);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return owned >= 0; }
  int get() const { return owned; }

  /// Returns false, with errno set, if written data was lost.
  bool close() { return owned < 0 || ::close(std::exchange(owned, -1)) == 0; }

private:
  int owned;
};

/// Returns false, with errno set, if it fails.
inline bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0)
      bytes.remove_prefix(count);
    else if (errno != EINTR)
      return false;
  }
  return true;
}

} // namespace clc

#endif
