// Running another program from inside a process that is not ours.

#ifndef CLC_SUPPORT_SUBPROCESS_H
#define CLC_SUPPORT_SUBPROCESS_H

#include "Support/Arguments.h"

namespace clc {

/// A folder for this user alone, which is gone when this is. Its path is empty if that failed.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  const std::string &path() const { return folder; }

private:
  std::string folder;
};

/// Waits for the command, which reads the file `input` and prints to the file `messages`. Its exit
/// status is not returned, as a host program that reaps its children may take that away.
Status runToEnd(const Arguments &command, const std::string &input, const std::string &messages);

/// Starts a program in a session of its own, and doesn't wait. Of this process's files it gets only
/// `input`, as its standard input, and `kept`; what it prints is dropped.
void startDetached(const std::string &program, int input, int kept);

/// The form that exec takes. It points into `command`.
std::vector<char *> argumentPointers(const Arguments &command);

} // namespace clc

#endif
