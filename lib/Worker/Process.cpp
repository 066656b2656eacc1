#include "Worker/Process.h"

#include "Support/File.h"
#include "Support/Limits.h"
#include "Support/Subprocess.h"
#include "Support/Text.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace clc {
namespace {

using protocol::MessageKind;

Diagnostic describeExit(int status, const std::string &file, const std::string &stage) {
  if (WIFSIGNALED(status)) {
    int signal = WTERMSIG(status);
    if (signal == SIGKILL)
      return internalError(
          file, fmt::format("the compiler was killed while {}, perhaps for lack of memory", stage));
    return internalError(file, fmt::format("the compiler crashed while {} (signal {}: {})", stage,
                                           signal, strsignal(signal)));
  }
  switch (WEXITSTATUS(status)) {
  case protocol::exitStackOverflow:
    return inputError(file, fmt::format("the source is nested too deeply: the compiler reached the "
                                        "limit of its stack while {}",
                                        stage));
  case protocol::exitOutOfMemory:
    return internalError(file, fmt::format("the compiler ran out of memory while {}", stage));
  case protocol::exitBadMessage:
    return internalError(file, "clc-worker belongs to another version of clc-tools");
  case protocol::exitNotLoaded:
    return internalError(file, "clc-worker does not fit the libraries on this system, as after an "
                               "update of SPIRV-LLVM-Translator; build or install clc-tools again");
  default:
    return internalError(file, fmt::format("the compiler exited with status {} while {}",
                                           WEXITSTATUS(status), stage));
  }
}

} // namespace

std::string findWorker() {
  std::string folder = ownFile();
  folder.resize(folder.rfind('/') + 1);
  std::string path;
  for (const char *relative : {CLC_WORKER_FOLDERS}) {
    path = folder + relative + "/clc-worker";
    if (access(path.c_str(), F_OK) == 0)
      break;
  }
  return path;
}

Result<std::unique_ptr<Worker>> Worker::start(const std::string &path) {
  int ends[2] = {-1, -1};
  int paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);
  Descriptor log(paired == 0 ? memfd_create("clc-worker output", MFD_CLOEXEC) : -1);
  if (log)
    lseek(log.get(), protocol::stageSize, SEEK_SET);
  pid_t pid = 0;
  // A name alone would be looked for on the PATH.
  std::string program = path.find('/') == path.npos ? "./" + path : path;
  if (int error = log ? startProcess(pid, {program}, theirs.get(), log.get()) : errno; error != 0)
    return internalError({}, fmt::format("cannot start '{}': {}", path, describeError(error)));
  return std::unique_ptr<Worker>(new Worker(pid, std::move(ours), std::move(log)));
}

Worker::~Worker() {
  if (pid != 0)
    reap();
}

// The signal skips LLVM's destructors, and leaves the status of a process that is already ending.
void Worker::dismiss() const {
  if (pid != 0)
    kill(pid, SIGKILL);
}

void Worker::waitForExit() {
  shutdown(socket.get(), SHUT_WR);
  waitForStatus();
}

int Worker::reap() {
  dismiss();
  return waitForStatus();
}

int Worker::waitForStatus() { return waitForProcess(std::exchange(pid, 0)); }

// A limit of the system would count address space, of which allocators reserve far more than they
// use.
bool Worker::staysWithin(std::uint64_t mebibytes, protocol::Deadline deadline) const {
  constexpr int millisecondsBetweenLooks = 20;
  for (pollfd answer{socket.get(), POLLIN, 0}; poll(&answer, 1, millisecondsBetweenLooks) <= 0;) {
    std::uint64_t reservedPages = 0;
    std::uint64_t usedPages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", pid)) >> reservedPages >> usedPages;
    if (usedPages * sysconf(_SC_PAGESIZE) / limits::mebibyte >= mebibytes)
      return false;
    if (deadline && std::chrono::steady_clock::now() >= *deadline)
      break;
  }
  return true;
}

JobResult Worker::run(const Job &job, const Bounds &bounds, protocol::Deadline deadline) {
  bool hasWorked = std::exchange(ready, false);
  if (hasWorked && ftruncate(log.get(), 0) == 0)
    lseek(log.get(), protocol::stageSize, SEEK_SET);

  // If this fails, so does receiving.
  protocol::sendMessage(socket.get(), MessageKind::Job, serialize(job), deadline);
  if (bounds.mebibytes && !staysWithin(bounds.mebibytes, deadline)) {
    reap();
    return {{inputError(job.source.name,
                        fmt::format("needed more than {} MiB of memory while {} (--memory-limit)",
                                    bounds.mebibytes, lastStage()))}};
  }
  if (auto answer = protocol::receiveMessage(socket.get(), deadline)) {
    if (auto result = deserialize<JobResult>(answer->payload)) {
      ready = true;
      return std::move(*result);
    }
    reap();
    return {{describeExit(W_EXITCODE(protocol::exitBadMessage, 0), job.source.name, {})}};
  }

  std::string stage = lastStage();
  bool hasBegun = !stage.empty();
  if (!hasBegun)
    stage = "starting";
  if (deadline && std::chrono::steady_clock::now() >= *deadline) {
    reap();
    return {
        {inputError(job.source.name,
                    fmt::format("timed out after {} s while {} (--timeout)",
                                std::chrono::duration<double>(bounds.timeout).count(), stage))}};
  }
  missedJob = hasWorked && !hasBegun;
  return {explainDeath(job.source.name, stage)};
}

std::optional<Identity> Worker::identify(protocol::Deadline deadline) {
  protocol::sendMessage(socket.get(), MessageKind::Identity, {}, deadline);
  std::optional<protocol::Message> answer = protocol::receiveMessage(socket.get(), deadline);
  ready = answer && answer->kind == MessageKind::Identity;
  return ready ? deserialize<Identity>(answer->payload) : std::nullopt;
}

std::string Worker::lastStage() const {
  char name[protocol::stageSize + 1] = {};
  return pread(log.get(), name, protocol::stageSize, 0) > 0 ? name : "";
}

Diagnostics Worker::explainDeath(const std::string &file, const std::string &stage) {
  Diagnostics diagnostics = {describeExit(reap(), file, stage)};
  char printed[2000];
  ssize_t count = pread(log.get(), printed, sizeof printed, protocol::stageSize);
  if (std::string_view text = trim({printed, count > 0 ? std::size_t(count) : 0}); !text.empty())
    diagnostics.push_back(note(file, fmt::format("it said: {}", text)));
  return diagnostics;
}

} // namespace clc
