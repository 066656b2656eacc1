// A tool's input and output, where the path "-" means a standard stream.

#ifndef CLC_TOOLS_COMMON_STREAMS_H
#define CLC_TOOLS_COMMON_STREAMS_H

#include "Support/File.h"

namespace clc::tool {

/// What diagnostics call an input: its path, or "<stdin>".
std::string inputName(const std::string &path);
Result<std::string> readInput(const std::string &path, std::size_t limit);

Status writeOutput(const std::string &path, std::string_view bytes);
Status writeOutputs(std::vector<FileToWrite> files);

/// Gives an error if the output is one of the inputs, under whatever name.
Status refuseToOverwrite(const std::string &output, const std::vector<std::string> &inputs);

/// Whether standard error is a terminal that knows escape sequences.
bool errorsGoToTerminal();

void printToErrors(std::string_view text);

/// To standard error. A diagnostic without a file gets the tool's name in its place.
void printDiagnostics(std::string_view toolName, const Diagnostics &diagnostics);

} // namespace clc::tool

#endif
