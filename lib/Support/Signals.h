// Putting off Ctrl-C until a short step is done.

#ifndef CLC_SUPPORT_SIGNALS_H
#define CLC_SUPPORT_SIGNALS_H

#include <csignal>
#include <initializer_list>

namespace clc {

/// While one lives, the signals that ask a program to end are not delivered to this thread. Threads
/// that it starts meanwhile never get them.
class InterruptsDeferred {
public:
  InterruptsDeferred() {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
      sigaddset(&interrupts, signal);
    pthread_sigmask(SIG_BLOCK, &interrupts, &before);
  }
  InterruptsDeferred(const InterruptsDeferred &) = delete;
  InterruptsDeferred &operator=(const InterruptsDeferred &) = delete;
  ~InterruptsDeferred() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }

private:
  sigset_t before{};
};

} // namespace clc

#endif
