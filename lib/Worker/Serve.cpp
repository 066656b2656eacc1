#include "Worker/Serve.h"

#include "Support/Identity.h"
#include "Support/Limits.h"
#include "Worker/Channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <tuple>

namespace clc::protocol {
namespace {

constexpr int toolSocket = STDIN_FILENO;
constexpr std::size_t guardSize = limits::mebibyte;

JobRunner runner;
char *stackGuard; ///< For the signal handler.

void exitIfToolIsGone(int) {
  int interruptedErrno = errno;
  pollfd request{toolSocket, 0, 0};
  if (poll(&request, 1, 0) > 0)
    _exit(0);
  errno = interruptedErrno;
}

/// PR_SET_PDEATHSIG would end the worker with the thread that started it, not with the process.
void endWithTool() {
  struct sigaction action {};
  action.sa_handler = exitIfToolIsGone;
  action.sa_flags = SA_RESTART;
  sigaction(SIGIO, &action, nullptr);
  fcntl(toolSocket, F_SETOWN, getpid());
  fcntl(toolSocket, F_SETFL, O_ASYNC);
  exitIfToolIsGone(0);
  // Ctrl-C reaches the whole process group, and a host program may choose to survive it.
  std::signal(SIGINT, SIG_IGN);
}

void onSegmentationFault(int signal, siginfo_t *fault, void *) {
  const char *address = static_cast<const char *>(fault->si_addr);
  if (address >= stackGuard && address < stackGuard + guardSize)
    _exit(exitStackOverflow);
  raise(signal);
}

void reportStackOverflow() {
  static char handlerStack[1 << 16];
  stack_t stack{.ss_sp = handlerStack, .ss_size = sizeof handlerStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = onSegmentationFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

/// Memory that one huge job or many leaky ones took is given back by making way for a new worker.
bool hasGrownLarge() {
  constexpr long kibibytes = 1 << 20;
  rusage usage{};
  return getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > kibibytes;
}

void enterStage(const char *stage) {
  std::ignore = pwrite(STDERR_FILENO, stage, std::strlen(stage) + 1, 0);
}

void runJobs() {
  reportStackOverflow();
  Result<Identity> identity = identifySelf();
  while (std::optional<Message> message = receiveMessage(toolSocket)) {
    if (message->kind == MessageKind::Identity) {
      sendMessage(toolSocket, MessageKind::Identity, identity ? serialize(*identity) : "");
      continue;
    }
    enterStage("starting");
    std::optional<Job> job = deserialize<Job>(message->payload);
    if (!job || message->kind != MessageKind::Job)
      _exit(exitBadMessage);
    message.reset();
    JobResult result = runner(*job, enterStage);
    result.worker = identity ? identity->digest : Digest{};
    sendMessage(toolSocket, MessageKind::Result, serialize(result));
    // The next job waits for this, and LLVM's destructors take milliseconds.
    if (hasGrownLarge())
      _exit(0);
  }
  std::exit(0);
}

/// A second thread would have a heap of its own, whose large pages take time to clear.
void runOnLargeStack(void (*function)()) {
  rlimit addressSpace{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addressSpace);
  std::size_t size = std::min<rlim_t>(limits::workerStackSize, addressSpace.rlim_cur / 8);
  void *stack = mmap(nullptr, guardSize + size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    _exit(exitOutOfMemory);
  madvise(stack, guardSize + size, MADV_NOHUGEPAGE);
  mprotect(stack, guardSize, PROT_NONE);
  stackGuard = static_cast<char *>(stack);

  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {.ss_sp = stackGuard + guardSize, .ss_size = size};
  makecontext(&context, function, 0);
  setcontext(&context);
}

} // namespace

void serve(JobRunner runJob) {
  if (isfdtype(toolSocket, S_IFSOCK) != 1) {
    std::fputs("clc-worker: error: this program is for clc-compile to start\n", stderr);
    _exit(static_cast<int>(Fault::Usage));
  }
  runner = runJob;
  std::set_new_handler([] { _exit(exitOutOfMemory); });
  std::signal(SIGXFSZ, SIG_IGN); // A limit on the size of files also holds for the log.
  endWithTool();
  runOnLargeStack(runJobs);
  std::abort();
}

} // namespace clc::protocol
