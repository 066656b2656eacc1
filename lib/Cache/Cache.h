// Remembers the results of compiles, links and containers, so that a hit gives exactly what the
// work would have given. A cache that can't be used makes misses, never errors.

#ifndef CLC_CACHE_CACHE_H
#define CLC_CACHE_CACHE_H

#include "Cache/Settings.h"
#include "Worker/Pool.h"

#include <functional>
#include <memory>

namespace clc::cache {

/// Work that reads no files, such as linking or packing.
struct Task {
  /// All that decides the output: the kind of work, its options and the bytes of its inputs.
  std::vector<std::string_view> inputs;
  /// What can reach warnings but not the output: the paths of the inputs.
  std::vector<std::string_view> labels;
};

template <typename T>
struct Answer {
  T result;
  /// For -v: "cache hit", or "cache miss: " and the reason.
  std::string report;
  /// About the shared store, and no part of the result. One Cache gives at most one.
  Diagnostics warnings;
};

/// Safe to call from several threads. Making one touches no file.
class Cache {
public:
  explicit Cache(Settings settings);
  ~Cache();

  /// Returns the stored result of `job`, or has a worker make one, and stores it unless it failed.
  Answer<JobResult> compile(const Job &job, WorkerPool &workers, protocol::Deadline deadline = {});

  /// The same for a task, which `work` does.
  Answer<Result<std::string>> run(const Task &task,
                                  const std::function<Result<std::string>()> &work);

private:
  class Implementation;
  std::unique_ptr<Implementation> implementation;
};

} // namespace clc::cache

#endif
