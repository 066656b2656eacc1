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

Session::Session(CompilerSettings given)
    : settings(withDefaults(std::move(given))),
      workers(settings.workerPath, settings.jobs, settings.timeout),
      backEndWorkers(backEndWorkerBeside(settings.workerPath), settings.jobs, settings.timeout) {
  if (!settings.useCache)
    return;
  if (auto cacheSettings =
          cache::settingsFromEnvironment(settings.cacheDirectory, settings.useSharedCache))
    cache.emplace(std::move(*cacheSettings));
  else
    cacheErrors = cacheSettings.diagnostics();
}

Result<Destination> Session::resolve(const TargetOptions &options) {
  Diagnostics diagnostics;
  const Device *device = nullptr;
  if (!options.device.empty()) {
    std::lock_guard lock(devicesMutex);
    auto found = devices.find(options.device);
    if (found == devices.end())
      found = devices.emplace(options.device, loadDevice(options.device)).first;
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

JobResult Session::compile(const Job &job) { return run(job, workers); }

JobResult Session::runBackEnd(const Job &job, std::string_view form) {
  if (fingerprintOf(backEndWorkers.path()).empty())
    return {{usageError(fmt::format("{} needs '{}', which is built where Clang's program and "
                                    "libclc are installed",
                                    form, backEndWorkers.path()))}};
  return run(job, backEndWorkers);
}

JobResult Session::run(const Job &job, WorkerPool &pool) {
  if (!cacheErrors.empty())
    return {cacheErrors};
  Clock::time_point start = Clock::now();
  using Answer = cache::Answer<JobResult>;
  Answer answer = cache ? cache->compile(job, pool) : Answer{pool.run(job)};
  log(job.source.name, cache ? answer.report : cacheIsOff, start);
  append(answer.result.diagnostics, answer.warnings);
  return std::move(answer.result);
}

Result<std::string> Session::cached(std::string_view name, const cache::Task &task,
                                    const std::function<Result<std::string>()> &work) {
  if (!cacheErrors.empty())
    return cacheErrors;
  Clock::time_point start = Clock::now();
  using Answer = cache::Answer<Result<std::string>>;
  Answer answer = cache ? cache->run(task, work) : Answer{work()};
  log(name, cache ? answer.report : cacheIsOff, start);
  return after(std::move(answer.warnings), std::move(answer.result));
}

void Session::log(std::string_view name, std::string_view report, Clock::time_point start) const {
  if (settings.log)
    settings.log(fmt::format("{}: {} ({:.1f} ms)", printable(name), report,
                             std::chrono::duration<double>(Clock::now() - start).count() * 1000));
}

} // namespace clc
