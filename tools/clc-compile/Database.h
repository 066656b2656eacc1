// -MJ: entries for compile_commands.json.

#ifndef CLC_TOOLS_CLC_COMPILE_DATABASE_H
#define CLC_TOOLS_CLC_COMPILE_DATABASE_H

#include "Batch.h"

namespace clc::tool {

/// As Clang, it writes a line for each source, which ends in a comma. But a file that is named
/// compile_commands.json stays a whole database, in which only these sources' entries are replaced.
Status writeEditorCommands(const std::string &path, const Batch &batch,
                           const CompilerSettings &settings);

} // namespace clc::tool

#endif
