#include "Common/Streams.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

namespace clc::tool {
namespace {

std::string_view environment(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

bool wantsColor() {
  if (!environment("NO_COLOR").empty())
    return false;
  std::string_view forced = environment("CLICOLOR_FORCE");
  return (!forced.empty() && forced != "0") || errorsGoToTerminal();
}

Status print(std::string_view bytes) {
  // Every binary format that the tools write has a NUL in its header.
  if (bytes.substr(0, 16).find('\0') != bytes.npos && isatty(STDOUT_FILENO) != 0)
    return usageError("refusing to write binary output to a terminal; name a file with -o");
  return writeStream(STDOUT_FILENO, "<stdout>", bytes);
}

} // namespace

std::string inputName(const std::string &path) { return path == "-" ? "<stdin>" : path; }

Result<std::string> readInput(const std::string &path, std::size_t limit) {
  if (path != "-")
    return readFile(path, limit);
  static std::atomic_flag isTaken;
  if (isTaken.test_and_set())
    return usageError("standard input can be read only once");
  return readStream(STDIN_FILENO, inputName(path), limit);
}

Status writeOutput(const std::string &path, std::string_view bytes) {
  return writeOutputs({{path, bytes}});
}

Status writeOutputs(std::vector<FileToWrite> files) {
  for (const FileToWrite &file : files)
    if (Status written = file.path == "-" ? print(file.bytes) : ok(); !written)
      return written;
  std::erase_if(files, [](const FileToWrite &file) { return file.path == "-"; });
  return writeFiles(files);
}

Status refuseToOverwrite(const std::string &output, const std::vector<std::string> &inputs) {
  for (const std::string &input : inputs)
    if (output != "-" && isSameFile(output, input == "-" ? "/dev/stdin" : input))
      return usageError(fmt::format("the output '{}' is also an input{}", output,
                                    input == output ? "" : ", as '" + input + "'"));
  return ok();
}

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb"; }

void printToErrors(std::string_view text) {
  // There is nowhere to report a failure to.
  (void)writeStream(STDERR_FILENO, "<stderr>", text);
}

void printDiagnostics(std::string_view toolName, const Diagnostics &diagnostics) {
  if (diagnostics.empty())
    return;
  bool color = wantsColor();
  std::string text;
  for (Diagnostic diagnostic : diagnostics) {
    if (diagnostic.file.empty())
      diagnostic.file = toolName;
    text += formatDiagnostic(diagnostic, color);
  }
  printToErrors(text);
}

} // namespace clc::tool
