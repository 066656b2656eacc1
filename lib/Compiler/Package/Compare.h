// Whether a host that was written for one module or container works with another.

#ifndef CLC_COMPILER_PACKAGE_COMPARE_H
#define CLC_COMPILER_PACKAGE_COMPARE_H

#include "Support/Diagnostics.h"
#include "clc-tools/compiler.hpp"

namespace clc {

/// An error for each difference that breaks the host, and a warning for each that may matter on
/// some device, or when the host is next compiled.
Status compareInterfaces(const Input &before, const Input &now);

} // namespace clc

#endif
