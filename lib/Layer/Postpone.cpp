#include "Layer/Postpone.h"

#include "Layer/Identity.h"
#include "Layer/Postponed.h"
#include "Layer/Protocol.h"
#include "Layer/Record.h"
#include "Support/Descriptor.h"
#include "Support/Identity.h"
#include "Support/Subprocess.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>

#include <filesystem>
#include <mutex>
#include <thread>

namespace clc::layer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// For all of a process's builds together. Beyond it, PoCL's own cache makes a miss the quicker.
constexpr auto patience = 3s;

struct Queue {
  std::mutex mutex;
  std::vector<PostponedBuild> builds;
  pid_t process = getpid();
};

/// Never destroyed, as applications build from their own static destructors.
Queue &queue() {
  static auto *const instance = new Queue;
  return *instance;
}

const std::string &storer() {
  static const auto *const path =
      new std::string(fs::path(ownFile()).replace_filename("clc-store"));
  return *path;
}

/// Each clc-store has a shared lock on the cache's folder while it lives.
Descriptor lockCache(int kind) {
  Descriptor folder(open(cacheFolder(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return folder && flock(folder.get(), kind) == 0 ? std::move(folder) : Descriptor();
}

bool isStorerAtWork() {
  Descriptor folder = lockCache(LOCK_EX | LOCK_NB);
  if (!folder)
    return errno == EWOULDBLOCK;
  flock(folder.get(), LOCK_UN); // Or a child that was forked just now would keep it.
  return false;
}

void startStorer() {
  if (getpid() != queue().process)
    return;
  std::lock_guard lock(queue().mutex);
  Descriptor builds(memfd_create("clc-store builds", MFD_CLOEXEC));
  Descriptor folder = lockCache(LOCK_SH | LOCK_NB);
  if (folder && builds && writeAll(builds.get(), serialize(queue().builds)) &&
      lseek(builds.get(), 0, SEEK_SET) == 0)
    startDetached(storer(), builds.get(), folder.get());
}

bool canPostpone(const Request &request) {
  // The code of the kernels as they were launched reaches clc-store through PoCL's own cache.
  const char *driverCache = clc_system_variable("POCL_KERNEL_CACHE");
  return !clc_system_variable(statsVariable) && !isRecording() &&
         (!driverCache || *driverCache == '1') && !request.source.isSpirv &&
         access(storer().c_str(), X_OK) == 0;
}

} // namespace

bool postponeStoring(const Request &request, const std::string &name, Duration buildTime) {
  if (!canPostpone(request))
    return false;
  std::lock_guard lock(queue().mutex);
  std::vector<PostponedBuild> &builds = queue().builds;
  if (std::ranges::count(builds, name, &PostponedBuild::name) > 0)
    return true;
  if (isPromised(name, request.devices.front()))
    return isStorerAtWork();

  std::error_code ignored;
  PostponedBuild build = {.name = name,
                          .microseconds = static_cast<std::uint64_t>(buildTime.count()),
                          .workingDirectory = fs::current_path(ignored),
                          .step = request.step,
                          .options = request.options,
                          .source = request.source.text};
  for (cl_device_id device : request.devices)
    build.devices.push_back(describeDevice(device));
  for (const auto &input : request.inputs)
    build.inputs.push_back(input->name);
  if (builds.empty() && std::atexit(startStorer) != 0)
    return false;
  builds.push_back(std::move(build));
  promise(name, request.devices.front());
  return true;
}

void awaitPromise(const Request &request, const std::string &name) {
  while (cacheFolder() && isStorerAtWork() && isPromised(name, request.devices.front())) {
    static const auto deadline = std::chrono::steady_clock::now() + patience;
    if (std::chrono::steady_clock::now() >= deadline)
      return;
    std::this_thread::sleep_for(10ms);
  }
}

} // namespace clc::layer
