// An owner for a POSIX file descriptor.

#ifndef CLC_SUPPORT_DESCRIPTOR_H
#define CLC_SUPPORT_DESCRIPTOR_H

#include <unistd.h>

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

} // namespace clc

#endif
