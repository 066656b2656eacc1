// Memory for bytes that are about to be read or unpacked.

#ifndef CLC_SUPPORT_BUFFER_H
#define CLC_SUPPORT_BUFFER_H

#include <string>

namespace clc {

/// Returns `size` zero bytes. A large buffer gets its pages in one step, and huge ones if it can:
/// faulting them in one by one takes several times as long as filling them.
std::string makeBuffer(std::size_t size);

} // namespace clc

#endif
