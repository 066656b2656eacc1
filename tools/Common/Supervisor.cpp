#include "Common/Supervisor.h"

#include "Support/File.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <filesystem>

namespace clc::tool {
namespace {

namespace fs = std::filesystem;

sigset_t setOf(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (int signal : signals)
    sigaddset(&set, signal);
  return set;
}

sigset_t passedSignals() {
  return setOf({SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2});
}

bool isOutsideHome(const std::string &path) {
  std::string home = homeFolder();
  return path.starts_with('/') && (home.empty() || !(path + "/").starts_with(home));
}

/// Its path must also leave room for a socket's name.
std::string parentOfScratch() {
  constexpr std::size_t longest = 80;
  for (const char *parent : std::array<const char *, 2>{std::getenv("TMPDIR"), "/tmp"})
    if (parent && std::string_view(parent).size() <= longest && isOutsideHome(parent))
      return parent;
  return "/var/tmp";
}

/// A signal doesn't say whether it was sent to one process or to its group. So a second process of
/// the group leaves all signals pending, and says whether it has got one too.
[[noreturn]] void beWitness(int questions, const std::string &folder) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  prctl(PR_SET_NAME, "clc-witness"); // So that a signal to the command by its name misses it.
  for (char signal = 0; read(questions, &signal, 1) == 1;) {
    sigset_t asked = setOf({signal});
    timespec now = {};
    writeAll(questions, sigtimedwait(&asked, nullptr, &now) == signal ? "y" : "n");
  }
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  _exit(0);
}

} // namespace

InheritedSignals::InheritedSignals() {
  for (std::size_t i = 0; i < actions.size(); ++i)
    sigaction(changed[i], nullptr, &actions[i]);
  sigprocmask(SIG_SETMASK, nullptr, &mask);
}

void InheritedSignals::restore() const {
  for (std::size_t i = 0; i < actions.size(); ++i)
    sigaction(changed[i], &actions[i], nullptr);
  sigprocmask(SIG_SETMASK, &mask, nullptr);
}

Supervisor::Supervisor() : scratch(parentOfScratch()) {
  sigset_t passed = passedSignals();
  sigprocmask(SIG_BLOCK, &passed, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return;
  witness = Descriptor(ends[0]);
  Descriptor questions(ends[1]);
  witnessId = fork();
  if (witnessId == 0) {
    witness.close();
    beWitness(questions.get(), scratch.path());
  }
}

Supervisor::~Supervisor() {
  witness.close();
  if (witnessId > 0)
    waitpid(witnessId, nullptr, 0);
}

Result<std::string> Supervisor::folder() const {
  if (scratch.path().empty())
    return inputError(parentOfScratch(), "cannot make a temporary folder here; check TMPDIR");
  return scratch.path();
}

bool Supervisor::wentToGroup(int signal) const {
  char text = static_cast<char>(signal);
  return send(witness.get(), &text, 1, MSG_NOSIGNAL) == 1 && read(witness.get(), &text, 1) == 1 &&
         text == 'y';
}

Result<int> Supervisor::run(const std::function<int()> &work,
                            const std::function<void()> &meanwhile) {
  pid_t child = fork();
  if (child < 0)
    return inputError({}, "cannot start a process: " + describeError(errno));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // That one can't be passed on.
    witness.close();
    signals.restore();
    _exit(work());
  }
  if (meanwhile)
    meanwhile();
  isInterrupted = false;
  int status = 0;
  sigset_t passed = passedSignals();
  // The child's end raises SIGCHLD, and pending signals with lower numbers are taken before it.
  for (int signal = 0; signal != SIGCHLD || waitpid(child, &status, WNOHANG) == 0;) {
    signal = sigwaitinfo(&passed, nullptr);
    if (signal < 0 || signal == SIGCHLD)
      continue;
    isInterrupted = true;
    if (!wentToGroup(signal) || getpgid(child) != getpgrp())
      kill(child, signal);
  }
  return status;
}

std::string homeFolder() {
  const char *home = std::getenv("HOME");
  std::string folder = home && *home == '/' ? (fs::path(home) / "").string() : "";
  return folder == "/" ? "" : folder;
}

void movePoclCache(const std::string &folder) {
  const char *chosen = std::getenv("POCL_CACHE_DIR");
  if (!chosen || !isOutsideHome(chosen))
    setenv("POCL_CACHE_DIR", (folder + "/pocl").c_str(), /*overwrite=*/1);
}

void endAs(int status) {
  if (WIFSIGNALED(status)) {
    rlimit noCore = {};
    setrlimit(RLIMIT_CORE, &noCore);
    sigset_t fatal = setOf({WTERMSIG(status)});
    std::signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, nullptr);
    raise(WTERMSIG(status));
  }
  std::exit(WEXITSTATUS(status));
}

} // namespace clc::tool
