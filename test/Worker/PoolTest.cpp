#include "Worker/Pool.h"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace clc {
namespace {

using namespace std::chrono_literals;

JobResult run(WorkerPool &pool, std::string fault) {
  return pool.run({.source = {"a.cl", std::move(fault)}});
}

pid_t workerOf(WorkerPool &pool) { return std::stoi(run(pool, "work").output); }

TEST(WorkerPool, ReportsEachDeathWithFileAndStageAndCarriesOn) {
  struct Death {
    std::string fault;
    Fault blame;
    std::string message;
  };
  WorkerPool pool(FAULTY_WORKER, 1, {});
  for (const auto &[fault, blame, message] :
       std::vector<Death>{{"exit", Fault::Internal, "exited with status 0 while translating"},
                          {"abort", Fault::Internal, "crashed while translating (signal 6"},
                          {"crash", Fault::Internal, "crashed while translating (signal 11"},
                          {"allocate", Fault::Internal, "ran out of memory while translating"},
                          {"overflow", Fault::Input, "limit of its stack while translating"}}) {
    SCOPED_TRACE(fault);
    EXPECT_GT(workerOf(pool), 0);
    Diagnostics diagnostics = run(pool, fault).diagnostics;
    ASSERT_EQ(diagnostics.size(), 2U);
    EXPECT_EQ(diagnostics[0].file, "a.cl");
    EXPECT_EQ(diagnostics[0].fault, blame);
    EXPECT_NE(diagnostics[0].message.find(message), std::string::npos) << diagnostics[0].message;
    // AddressSanitizer adds lines of its own about a stack as large as the worker's.
    EXPECT_EQ(diagnostics[1].message.substr(0, diagnostics[1].message.find('\n')),
              "it said: about to " + fault);
  }
}

TEST(WorkerPool, EndsAWorkerThatRunsOutOfTime) {
  WorkerPool pool(FAULTY_WORKER, 1, {.timeout = 50ms});
  Diagnostics diagnostics = run(pool, "hang").diagnostics;
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_TRUE(diagnostics[0].message.starts_with("timed out after 0.05 s"));
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST(WorkerPool, KeepsAWorkerBeyondTheThreadThatStartedItAndThenReapsIt) {
  pid_t first = 0;
  {
    WorkerPool pool(FAULTY_WORKER, 4, {});
    std::thread([&] { first = workerOf(pool); }).join();
    EXPECT_EQ(workerOf(pool), first);
  }
  EXPECT_EQ(waitpid(first, nullptr, WNOHANG), -1);
}

TEST(WorkerPool, ReplacesAWorkerThatDiedWhileIdle) {
  WorkerPool pool(FAULTY_WORKER, 1, {});
  pid_t first = workerOf(pool);
  kill(first, SIGKILL);
  EXPECT_NE(workerOf(pool), first);
}

TEST(WorkerPool, StartsNoMoreWorkersThanItsSize) {
  WorkerPool pool(FAULTY_WORKER, 2, {});
  std::vector<pid_t> workers(16);
  {
    std::vector<std::jthread> threads;
    threads.reserve(workers.size());
    for (pid_t &worker : workers)
      threads.emplace_back([&] { worker = workerOf(pool); });
  }
  EXPECT_LE(std::set(workers.begin(), workers.end()).size(), 2U);
}

TEST(WorkerPool, NamesAMissingWorker) {
  WorkerPool pool("/no/such/clc-worker", 1, {});
  Diagnostics diagnostics = run(pool, "work").diagnostics;
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0].fault, Fault::Internal);
  EXPECT_EQ(diagnostics[0].message,
            "cannot start '/no/such/clc-worker': No such file or directory");
}

} // namespace
} // namespace clc
