// The text of --disassemble.

#ifndef CLC_TOOLS_CLC_REFLECT_DISASSEMBLE_H
#define CLC_TOOLS_CLC_REFLECT_DISASSEMBLE_H

#include "Support/Diagnostics.h"

namespace clc::tool {

/// Every module as assembly, with control characters and invalid UTF-8 escaped.
Result<std::string> disassembleAll(const std::string &name, const std::string &bytes);

} // namespace clc::tool

#endif
