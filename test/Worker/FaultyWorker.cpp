// A worker that fails in the way that the text of its source names, and otherwise gives its
// process id as the output.

#include "Worker/Serve.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

int recurse(const volatile char *caller) {
  volatile char frame[1024] = {*caller};
  return frame[0] == 0 ? 0 : recurse(frame) + frame[1];
}

clc::JobResult misbehave(const clc::Job &job, const std::function<void(const char *)> &enterStage) {
  enterStage("translating");
  const std::string &fault = job.source.text;
  std::fprintf(stderr, "about to %s\n", fault.c_str());
  if (fault == "exit")
    std::exit(0);
  if (fault == "abort")
    std::abort();
  if (fault == "crash")
    std::raise(SIGSEGV);
  if (fault == "overflow")
    recurse("x");
  if (fault == "allocate")
    std::get_new_handler()(); // As operator new does, except under AddressSanitizer.
  while (fault == "hang")
    pause();
  return {.output = std::to_string(getpid())};
}

} // namespace

int main() {
  rlimit noCoreFile{};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  clc::protocol::serve(misbehave);
}
