// Text as editors save it.

#ifndef CLC_SUPPORT_TEXT_H
#define CLC_SUPPORT_TEXT_H

#include "Support/Diagnostics.h"

namespace clc {

/// Returns the text of the file `name` without byte-order mark or trailing NULs. UTF-16 becomes
/// UTF-8; other bytes stay as they are.
Result<std::string> decodeText(std::string_view name, std::string bytes);

} // namespace clc

#endif
