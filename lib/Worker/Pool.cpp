#include "Worker/Pool.h"

namespace clc {

/// The right to run one job, and an idle worker if there was one.
class WorkerPool::Lease {
public:
  explicit Lease(WorkerPool &pool) : pool(pool) {
    std::unique_lock lock(pool.mutex);
    pool.vacated.wait(lock, [&] { return pool.vacancies > 0; });
    --pool.vacancies;
    if (!pool.idle.empty()) {
      worker = std::move(pool.idle.back());
      pool.idle.pop_back();
    }
  }
  Lease(const Lease &) = delete;
  Lease &operator=(const Lease &) = delete;

  ~Lease() {
    std::lock_guard lock(pool.mutex);
    if (worker && worker->isReady())
      pool.idle.push_back(std::move(worker));
    ++pool.vacancies;
    pool.vacated.notify_one();
  }

  std::unique_ptr<Worker> worker;

private:
  WorkerPool &pool;
};

WorkerPool::~WorkerPool() {
  // All end at once, before each is waited for.
  dismissIdle();
  if (backEnds)
    backEnds->dismissIdle();
}

void WorkerPool::dismissIdle() {
  for (const std::unique_ptr<Worker> &worker : idle)
    worker->dismiss();
}

void WorkerPool::startAhead() {
  std::lock_guard lock(mutex);
  if (idle.size() < vacancies)
    if (Result<std::unique_ptr<Worker>> started = Worker::start(workerPath))
      idle.push_back(std::move(*started));
}

JobResult WorkerPool::run(const Job &job, protocol::Deadline deadline) {
  Lease lease(*this);
  if (!deadline)
    deadline = bounds.deadlineFromNow();
  if (lease.worker) {
    JobResult result = lease.worker->run(job, bounds, deadline);
    if (!lease.worker->missedLastJob())
      return result;
  }
  Result<std::unique_ptr<Worker>> started = Worker::start(workerPath);
  if (!started)
    return {started.diagnostics()};
  lease.worker = std::move(*started);
  if (backEnds && goesToBackEnd(job))
    backEnds->startAhead();
  return lease.worker->run(job, bounds, deadline);
}

std::optional<Identity> WorkerPool::identify() {
  Lease lease(*this);
  Result<std::unique_ptr<Worker>> started = Worker::start(workerPath);
  if (!started)
    return std::nullopt;
  lease.worker = std::move(*started);
  return lease.worker->identify(bounds.deadlineFromNow());
}

} // namespace clc
