// Running another program from inside a process that is not ours.

#ifndef CLC_SUPPORT_SUBPROCESS_H
#define CLC_SUPPORT_SUBPROCESS_H

#include "Support/Arguments.h"

#include <sys/types.h>

namespace clc {

/// A folder for this user alone, which is gone when this is. Its path is empty if that failed.
class TemporaryFolder {
public:
  /// By default it lies in the system's folder for such files.
  explicit TemporaryFolder(const std::string &parent = {});
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  const std::string &path() const { return folder; }

private:
  std::string folder;
};

/// Starts the command with no signal blocked. It reads the descriptor `input`, and prints all to
/// `output`. Returns 0 or an errno value.
int startProcess(pid_t &child, const Arguments &command, int input, int output);

/// The status as waitpid gives it, or 0 if a host program has reaped the child.
int waitForProcess(pid_t child);

/// Waits for the command, which reads the file `input` and prints to the file `messages`. Its exit
/// status is not returned, as a host program that reaps its children may take that away.
Status runToEnd(const Arguments &command, const std::string &input, const std::string &messages);

/// The form that exec takes. It points into `command`.
std::vector<char *> argumentPointers(const Arguments &command);

} // namespace clc

#endif
