// Starts the application under the layer, as if nothing stood in between.

#ifndef CLC_TOOLS_CLC_RUN_LAUNCH_H
#define CLC_TOOLS_CLC_RUN_LAUNCH_H

#include "Support/Arguments.h"

#include <array>
#include <csignal>

namespace clc::tool {

/// Adds the layer to the environment. A loader that has no layers gives a warning, or an error if
/// `isNeeded`.
Status selectLayer(bool isNeeded);

class Launcher {
public:
  /// Notes how signals are handled now, which the application is to inherit.
  Launcher();

  /// Becomes the application. If that fails, it says why and exits as a shell does.
  [[noreturn]] void become(const Arguments &command) const;

  /// Runs it to its end, and passes on signals meanwhile. Returns the status as wait() gives it.
  int runAndWait(const Arguments &command) const;

private:
  static constexpr std::array changedSignals = {SIGCHLD, SIGPIPE, SIGXFSZ};
  std::array<struct sigaction, changedSignals.size()> actions = {};
  sigset_t mask = {};
};

/// Ends this process as the application ended: with its exit status, or by its signal.
[[noreturn]] void endAs(int status);

} // namespace clc::tool

#endif
