#include "Support/Parallel.h"

#include "Support/Signals.h"

#include <sched.h>

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace clc {

unsigned processorCount() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void runInParallel(std::size_t count, unsigned threads, const Step &produce, const Step &consume) {
  if (count <= 1 || threads <= 1) {
    for (std::size_t i = 0; i < count; ++i) {
      produce(i);
      consume(i);
    }
    return;
  }

  // A task hands an exception on to this thread.
  std::vector<std::packaged_task<void()>> tasks;
  std::vector<std::future<void>> produced;
  produced.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    produced.push_back(tasks.emplace_back([&produce, i] { produce(i); }).get_future());

  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> producers;
  for (InterruptsDeferred inherited; producers.size() < std::min<std::size_t>(threads, count);)
    producers.emplace_back([&](const std::stop_token &abandoned) {
      for (std::size_t i = 0; !abandoned.stop_requested() && (i = next++) < count;)
        tasks[i]();
    });
  for (std::size_t i = 0; i < count; ++i) {
    produced[i].get();
    consume(i);
  }
}

} // namespace clc
