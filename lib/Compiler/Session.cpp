#include "Compiler/Session.h"

#include "Support/File.h"
#include "Support/Parallel.h"

#include <fmt/core.h>

namespace clc {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view cacheIsOff = "cache off";

CompilerSettings withDefaults(CompilerSettings settings) {
  if (settings.jobs == 0)
    settings.jobs = processorCount();
  if (settings.workerPath.empty())
    settings.workerPath = findWorker();
  return settings;
}

std::string backEndWorkerBeside(const std::string &worker) {
  return worker.substr(0, worker.rfind('/') + 1) + "clc-backend-worker";
}

} // namespace

Session::Shared::Shared(CompilerSettings given)
    : settings(withDefaults(std::move(given))),
      backEndWorkers(backEndWorkerBeside(settings.workerPath), settings.jobs,
                     {settings.timeout, settings.memoryLimitMebibytes}),
      workers(settings.workerPath, settings.jobs, {settings.timeout, settings.memoryLimitMebibytes},
              &backEndWorkers) {
  if (!settings.useCache)
    return;
  if (auto cacheSettings =
          cache::settingsFromEnvironment(settings.cacheDirectory, settings.useSharedCache))
    cache.emplace(std::move(*cacheSettings));
  else
    cacheErrors = cacheSettings.diagnostics();
}

Session::Session(CompilerSettings settings)
    : shared(std::make_shared<Shared>(std::move(settings))) {}

Session Session::forCall(std::size_t sources) const {
  Session call = *this;
  constexpr std::chrono::milliseconds century = std::chrono::years(100);
  call.deadline =
      Bounds{std::min<std::chrono::milliseconds>(shared->settings.timeout * sources, century)}
          .deadlineFromNow();
  return call;
}

Result<Destination> Session::resolve(const TargetOptions &options) {
  Diagnostics diagnostics;
  const Device *device = nullptr;
  if (!options.device.empty()) {
    std::lock_guard lock(shared->devicesMutex);
    auto found = shared->devices.find(options.device);
    if (found == shared->devices.end())
      found = shared->devices.emplace(options.device, loadDevice(options.device)).first;
    diagnostics = found->second.diagnostics();
    if (!found->second)
      return diagnostics;
    device = &*found->second;
  }
  Result<Target> target = makeTarget(options, device);
  append(diagnostics, target.diagnostics());
  if (!target)
    return diagnostics;
  return {{std::move(*target), device}, std::move(diagnostics)};
}

JobResult Session::compile(const Job &job) { return run(job, shared->workers); }

JobResult Session::runBackEnd(const Job &job, std::string_view form) {
  if (fingerprintOf(shared->backEndWorkers.path()).empty())
    return {{usageError(fmt::format("{} needs '{}', which is built where Clang's program and "
                                    "libclc are installed",
                                    form, shared->backEndWorkers.path()))}};
  return run(job, shared->backEndWorkers);
}

JobResult Session::run(const Job &job, WorkerPool &pool) {
  if (!shared->cacheErrors.empty())
    return {shared->cacheErrors};
  Clock::time_point start = Clock::now();
  using Answer = cache::Answer<JobResult>;
  Answer answer =
      shared->cache ? shared->cache->compile(job, pool, deadline) : Answer{pool.run(job, deadline)};
  log(job.source.name, shared->cache ? answer.report : cacheIsOff, start);
  append(answer.result.diagnostics, answer.warnings);
  return std::move(answer.result);
}

Result<std::string> Session::cached(std::string_view name, const cache::Task &task,
                                    const std::function<Result<std::string>()> &work) {
  if (!shared->cacheErrors.empty())
    return shared->cacheErrors;
  Clock::time_point start = Clock::now();
  using Answer = cache::Answer<Result<std::string>>;
  Answer answer = shared->cache ? shared->cache->run(task, work) : Answer{work()};
  log(name, shared->cache ? answer.report : cacheIsOff, start);
  return after(std::move(answer.warnings), std::move(answer.result));
}

void Session::log(std::string_view name, std::string_view report, Clock::time_point start) const {
  if (shared->settings.log)
    shared->settings.log(
        fmt::format("{}: {} ({:.1f} ms)", printable(name), report,
                    std::chrono::duration<double>(Clock::now() - start).count() * 1000));
}

} // namespace clc
