// What the calls of one Compiler share: its workers, its cache and the devices that it has read.

#ifndef CLC_COMPILER_SESSION_H
#define CLC_COMPILER_SESSION_H

#include "Cache/Cache.h"
#include "Target/TargetOptions.h"
#include "Worker/Pool.h"
#include "clc-tools/compiler.hpp"

namespace clc {

struct Destination {
  Target target;
  const Device *device = nullptr; ///< Lives as long as the Session.
};

/// Safe to call from several threads.
class Session {
public:
  explicit Session(CompilerSettings settings);

  /// The same session for one call, whose steps share the time of that many sources.
  Session forCall(std::size_t sources) const;
  bool isOutOfTime() const { return deadline && std::chrono::steady_clock::now() >= *deadline; }

  unsigned jobs() const { return shared->settings.jobs; }

  Result<Destination> resolve(const TargetOptions &options);

  /// From the cache, or else from a worker.
  JobResult compile(const Job &job);

  /// The same for a job whose source is a module. An error calls the result `form`.
  JobResult runBackEnd(const Job &job, std::string_view form);

  /// From the cache, or else from `work`. The log calls the result `name`.
  Result<std::string> cached(std::string_view name, const cache::Task &task,
                             const std::function<Result<std::string>()> &work);

private:
  JobResult run(const Job &job, WorkerPool &pool);
  void log(std::string_view name, std::string_view report,
           std::chrono::steady_clock::time_point start) const;

  struct Shared {
    explicit Shared(CompilerSettings settings);

    CompilerSettings settings;
    WorkerPool backEndWorkers;
    WorkerPool workers;
    std::optional<cache::Cache> cache;
    Diagnostics cacheErrors; ///< From malformed environment variables; they fail every call.
    std::mutex devicesMutex;
    std::map<std::string, Result<Device>> devices;
  };

  std::shared_ptr<Shared> shared;
  protocol::Deadline deadline;
};

} // namespace clc

#endif
