// The entries of compile_commands.json with which clangd sees sources as we do.

#ifndef CLC_COMPILER_COMPILE_EDITORCOMMANDS_H
#define CLC_COMPILER_COMPILE_EDITORCOMMANDS_H

#include "Compiler/Session.h"

namespace clc {

struct EditorCommand {
  std::string directory;
  std::string file;
  std::vector<std::string> arguments;
};

/// One for each source, of which only the name counts. An editor shows one build, so it is the
/// first: that of the first variant, and the generic one if there is one.
Result<std::vector<EditorCommand>> editorCommands(Session &session, const CompileRequest &request);

} // namespace clc

#endif
