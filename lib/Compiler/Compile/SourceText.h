// From the bytes of a source or header to its text.

#ifndef CLC_COMPILER_COMPILE_SOURCETEXT_H
#define CLC_COMPILER_COMPILE_SOURCETEXT_H

#include "Worker/Job.h"
#include "clc-tools/compiler.hpp"

namespace clc {

/// The error for what is not OpenCL C says what it seems to be.
Result<TextFile> decodeSource(const Input &input);

} // namespace clc

#endif
