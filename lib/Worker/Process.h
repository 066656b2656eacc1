// One clc-worker process.

#ifndef CLC_WORKER_PROCESS_H
#define CLC_WORKER_PROCESS_H

#include "Support/Descriptor.h"
#include "Support/Identity.h"
#include "Worker/Channel.h"
#include "Worker/Job.h"

#include <chrono>
#include <memory>

namespace clc {

/// Where the worker is, relative to the program or shared library that holds this code.
std::string findWorker();

/// What a job may take. A zero stands for no bound.
struct Bounds {
  std::chrono::milliseconds timeout = {};
  std::uint64_t mebibytes = 0;

  protocol::Deadline deadlineFromNow() const {
    return timeout.count() ? protocol::Deadline(std::chrono::steady_clock::now() + timeout)
                           : std::nullopt;
  }
};

class Worker {
public:
  static Result<std::unique_ptr<Worker>> start(const std::string &path);
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  /// Ends the process and reaps it.
  ~Worker();

  /// A crash, an exit or a passed bound becomes an error that names the file and the stage. The
  /// deadline is that of the timeout, which may have begun with an earlier job.
  JobResult run(const Job &job, const Bounds &bounds, protocol::Deadline deadline);

  /// Nothing if it gives no answer.
  std::optional<Identity> identify(protocol::Deadline deadline);

  /// Tells the process to end, without waiting for it.
  void dismiss() const;
  /// Lets the process end as any program does, which is when a profiler writes its counts.
  void waitForExit();

  /// Whether it answered its last job, and so can take another.
  bool isReady() const { return ready; }
  /// Whether it had ended between jobs, so that the last one never began.
  bool missedLastJob() const { return missedJob; }

private:
  Worker(pid_t pid, Descriptor socket, Descriptor log)
      : pid(pid), socket(std::move(socket)), log(std::move(log)) {}

  /// Waits for the answer or the deadline. Returns false if the worker grows too large first.
  bool staysWithin(std::uint64_t mebibytes, protocol::Deadline deadline) const;
  /// These return the status as waitpid gives it.
  int reap();
  int waitForStatus();
  Diagnostics explainDeath(const std::string &file, const std::string &stage);
  /// Empty if the last job never began.
  std::string lastStage() const;

  pid_t pid;
  Descriptor socket;
  Descriptor log; ///< What it printed.
  bool ready = false;
  bool missedJob = false;
};

} // namespace clc

#endif
