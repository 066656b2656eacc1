// --compare: whether a host that was written for one file works with another.

#ifndef CLC_TOOLS_CLC_REFLECT_COMPARE_H
#define CLC_TOOLS_CLC_REFLECT_COMPARE_H

#include "Support/Diagnostics.h"

namespace clc::tool {

/// An error for each difference that breaks the host, and a warning for each that may matter on
/// some device, or when the host is next compiled.
Status compareFiles(const std::string &oldPath, const std::string &newPath);

} // namespace clc::tool

#endif
