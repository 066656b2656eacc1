// Notices the ends of commands, and passes on to clc-run what comes of them. It has no thread: it
// looks whenever the application enqueues or waits, and at exit.

#ifndef CLC_LAYER_WATCH_H
#define CLC_LAYER_WATCH_H

#include "layer/Next.h"
#include "layer/protocol/Observations.h"

#include <functional>

namespace clc::layer {

bool isProfiling();
bool isChecking();

using OwnedEvent = Owned<cl_event, clReleaseEvent>;

struct Watched {
  OwnedEvent event;
  /// Set if the event is of a command of ours that only follows this one of the application's.
  OwnedEvent cause;
  /// One call at a time, and none for a command that failed.
  std::function<void(cl_event, Observations &)> conclude;
};

void watch(cl_command_queue queue, Watched watched);

/// Looks for commands that have ended, after the application has waited for some.
void noticeWait();

/// Tells clc-run at once, which shows equal ones once.
void reportProblem(Diagnostic problem);

/// Says that one may be missing.
void reportLostObservation() noexcept;

/// Deals with all that has ended, and makes no call to the driver afterwards.
void stopWatching() noexcept;

/// Has the command give an event, whether or not the application wants one.
class EventTap {
public:
  explicit EventTap(cl_event *wanted) : wanted(wanted) {}

  cl_event *place() { return &event; }

  /// After the command was enqueued.
  OwnedEvent take() const {
    if (wanted)
      clRetainEvent(*wanted = event);
    return OwnedEvent(event);
  }

private:
  cl_event *wanted;
  cl_event event = nullptr;
};

} // namespace clc::layer

#endif
