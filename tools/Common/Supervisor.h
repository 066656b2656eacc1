// Runs work in a child process and waits for it, as if nothing stood in between.

#ifndef CLC_TOOLS_COMMON_SUPERVISOR_H
#define CLC_TOOLS_COMMON_SUPERVISOR_H

#include "Support/Arguments.h"
#include "Support/Descriptor.h"
#include "Support/Subprocess.h"

#include <array>
#include <csignal>
#include <functional>

namespace clc::tool {

/// How signals are handled when this is made, which an application is to inherit.
class InheritedSignals {
public:
  InheritedSignals();
  void restore() const;

private:
  static constexpr std::array changed = {SIGCHLD, SIGPIPE, SIGXFSZ};
  std::array<struct sigaction, changed.size()> actions = {};
  sigset_t mask = {};
};

/// From its start on, the signals that ask this process to end go to its child. Make it before any
/// thread.
class Supervisor {
public:
  Supervisor();
  Supervisor(const Supervisor &) = delete;
  Supervisor &operator=(const Supervisor &) = delete;
  ~Supervisor();

  /// A private folder outside the user's home, which goes with this object, also if the process is
  /// killed. It is an error if none could be made.
  Result<std::string> folder() const;

  /// Calls `work` in a child, which ends with the status that it returns, and `meanwhile` here.
  /// Returns the status as wait() gives it.
  Result<int> run(const std::function<int()> &work, const std::function<void()> &meanwhile = {});

  /// Whether a signal has asked the last child to end.
  bool wasInterrupted() const { return isInterrupted; }

private:
  bool wentToGroup(int signal) const;

  InheritedSignals signals;
  TemporaryFolder scratch;
  Descriptor witness;
  pid_t witnessId = -1;
  bool isInterrupted = false;
};

/// PoCL writes the path of its cache into its binaries. Unless the user has chosen one outside the
/// home folder, this moves it into `folder` for this process and its children.
void movePoclCache(const std::string &folder);

/// The user's home folder with a slash at its end; empty if there is none.
std::string homeFolder();

/// Ends this process as a child ended: with its exit status, or by its signal.
[[noreturn]] void endAs(int status);

} // namespace clc::tool

#endif
