#include "layer/Watch.h"

#include "layer/Hooks.h"
#include "layer/protocol/Channel.h"

#include <unistd.h>

#include <atomic>
#include <deque>

namespace clc::layer {
namespace {

const char *observerSocket() {
  static const std::string *const path = [] {
    const char *value = clc_system_variable(isChecking() ? checkVariable : profileVariable);
    return new std::string(value ? value : "");
  }();
  return path->c_str();
}

void sendObservations(Observations observations) {
  observations.process = getpid();
  deliverMessage(observerSocket(), serialize(observations), Wait::UntilSent);
}

cl_int statusOf(cl_event event) {
  cl_int status = CL_INVALID_EVENT;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status;
}

enum class Occasion { Enqueue, Wait, Exit };

/// No lock is held during a call to the driver, whose callbacks may enqueue.
class Watcher {
public:
  void add(cl_command_queue queue, Watched watched) {
    std::lock_guard lock(mutex);
    arrivals.emplace_back(queue, std::move(watched));
  }

  void look(Occasion occasion) {
    // A child of fork has the lists, but not the driver's threads.
    if (getpid() != owner || !takeTurn(occasion))
      return;
    std::unique_lock lock(mutex);
    auto arrived = std::exchange(arrivals, {});
    lock.unlock();
    for (auto &[queue, watched] : arrived)
      queues[queue].push_back(std::move(watched));
    for (auto &[queue, pending] : queues) {
      while (!pending.empty() && concludeIfEnded(pending.front(), occasion))
        pending.pop_front();
      if (occasion == Occasion::Exit) // Commands may end out of order.
        std::erase_if(pending, [&](Watched &each) { return concludeIfEnded(each, occasion); });
    }
    std::erase_if(queues, [](const auto &entry) { return entry.second.empty(); });
    sendIfDue(occasion);
    isLooking = occasion == Occasion::Exit;
  }

private:
  /// If another thread is looking, only the last look is worth waiting for.
  bool takeTurn(Occasion occasion) {
    for (int patience = occasion == Occasion::Exit ? 1000 : 0; isLooking.exchange(true);
         --patience) {
      if (patience == 0)
        return false;
      usleep(1000);
    }
    return true;
  }

  bool concludeIfEnded(Watched &watched, Occasion occasion) {
    cl_event event = watched.event.get();
    if (occasion != Occasion::Enqueue && watched.cause &&
        statusOf(watched.cause.get()) == CL_COMPLETE)
      clWaitForEvents(1, &event);
    cl_int status = statusOf(event);
    if (status == CL_COMPLETE)
      watched.conclude(event, unsent);
    return status <= CL_COMPLETE;
  }

  /// What the application has waited for is sent at once, as it may end without its exit handlers.
  void sendIfDue(Occasion occasion) {
    constexpr std::size_t batch = 256;
    bool isBusy = !queues.empty();
    bool isDue = occasion != Occasion::Enqueue || !isBusy || !unsent.badAccesses.empty() ||
                 unsent.count() >= batch;
    bool hasNews = isBusy != wasBusy && (isDue || isChecking());
    if (!hasNews && (!isDue || unsent.count() == 0))
      return;
    unsent.isBusy = wasBusy = isBusy;
    sendObservations(std::exchange(unsent, {}));
  }

  const pid_t owner = getpid();
  std::mutex mutex;
  std::vector<std::pair<cl_command_queue, Watched>> arrivals;

  std::atomic<bool> isLooking = false; ///< The thread that sets it has the members below.
  std::map<cl_command_queue, std::deque<Watched>> queues;
  Observations unsent;
  bool wasBusy = false;
};

/// Made at the first command, so that its handler runs before those of the driver. Never destroyed.
std::atomic<Watcher *> watcher;

template <auto Call, typename... Parameters>
cl_int CL_API_CALL lookAfter(Parameters... arguments) {
  cl_int code = Call(arguments...);
  noticeWait();
  return code;
}

} // namespace

bool isProfiling() {
  static const bool isSet = !isChecking() && clc_system_variable(profileVariable);
  return isSet;
}

bool isChecking() {
  static const bool isSet = clc_system_variable(checkVariable);
  return isSet;
}

void watch(cl_command_queue queue, Watched watched) {
  static std::mutex starting;
  Watcher *current = watcher;
  if (!current) {
    std::lock_guard lock(starting);
    if (!watcher) {
      watcher = new Watcher;
      std::atexit(stopWatching);
    }
    current = watcher;
  }
  current->add(queue, std::move(watched));
  current->look(Occasion::Enqueue);
}

void noticeWait() {
  if (Watcher *current = watcher)
    current->look(Occasion::Wait);
}

void reportProblem(Diagnostic problem) {
  deliverMessage(observerSocket(), serialize(Observations{.problems = {std::move(problem)}}),
                 Wait::UntilSent);
}

void reportLostObservation() noexcept {
  if (isChecking() || isProfiling())
    deliverMessage(observerSocket(), "", Wait::UntilSent);
}

void stopWatching() noexcept try {
  if (Watcher *last = watcher.exchange(nullptr))
    last->look(Occasion::Exit);
} catch (const std::exception &) {
  reportLoss();
}

void hookWaits(cl_icd_dispatch &calls) {
  observerSocket(); // The application may change its environment later.
  calls.clFinish = guarded<lookAfter<clFinish, cl_command_queue>>;
  calls.clWaitForEvents = guarded<lookAfter<clWaitForEvents, cl_uint, const cl_event *>>;
}

} // namespace clc::layer
