#include "Support/Parallel.h"

#include "Support/Signals.h"
#include "runtime/base/System.h"

#include <future>
#include <thread>
#include <vector>

namespace clc {

unsigned processorCount() { return clc_processor_count(); }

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

  std::jthread producers;
  {
    InterruptsDeferred inherited;
    producers = std::jthread([&](const std::stop_token &abandoned) {
      Step run = [&](std::size_t i) {
        if (!abandoned.stop_requested())
          tasks[i]();
      };
      auto call = [](std::size_t i, void *step) { (*static_cast<Step *>(step))(i); };
      clc_run_in_parallel(count, threads, call, nullptr, &run);
    });
  }
  for (std::size_t i = 0; i < count; ++i) {
    produced[i].get();
    consume(i);
  }
}

} // namespace clc
