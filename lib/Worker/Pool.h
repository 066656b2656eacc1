// Workers that start when first needed and stay warm for the next job.

#ifndef CLC_WORKER_POOL_H
#define CLC_WORKER_POOL_H

#include "Worker/Process.h"

#include <condition_variable>
#include <mutex>

namespace clc {

/// Safe to call from several threads.
class WorkerPool {
public:
  /// A worker of `backEnds` is started beside one whose module will go there, so that it is loaded
  /// by then. That pool must outlive this one.
  WorkerPool(std::string workerPath, unsigned size, Bounds bounds, WorkerPool *backEnds = nullptr)
      : workerPath(std::move(workerPath)), vacancies(size), bounds(bounds), backEnds(backEnds) {}
  ~WorkerPool();

  /// Waits while all workers are busy. Without a deadline, the timeout counts from then.
  JobResult run(const Job &job, protocol::Deadline deadline = {});

  /// Asks a new worker, which then stays for the next job. Nothing if it doesn't start.
  std::optional<Identity> identify();

  const std::string &path() const { return workerPath; }

private:
  class Lease;

  void startAhead();
  void dismissIdle();

  std::string workerPath;
  std::mutex mutex;
  std::condition_variable vacated;
  std::vector<std::unique_ptr<Worker>> idle;
  unsigned vacancies; ///< How many more jobs may run now.
  Bounds bounds;
  WorkerPool *backEnds;
};

} // namespace clc

#endif
