// Decides who answers a request: our compiler, the recording, the cache, or the driver.

#ifndef CLC_LAYER_SERVE_H
#define CLC_LAYER_SERVE_H

#include "layer/Programs.h"

#include <chrono>

namespace clc::layer {

inline std::uint64_t microsecondsSince(std::chrono::steady_clock::time_point start) {
  return (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
}

class Attempt {
public:
  /// `obstacle`, unless it is empty, says why only the driver can answer.
  Attempt(Request request, const std::string &obstacle);

  /// Tries all but the driver. `earlier` is the program's last outcome, or null.
  bool answer(const Outcome *earlier);

  /// Whether the driver's build can be kept.
  bool isNamed() const { return !outcome->name.empty(); }
  void forgoName(const std::string &reason);

  /// Gives the answer to the program, and returns the code for the application.
  cl_int finishAnswered(Program &program);
  /// Keeps what the driver has made since. The program is null after a failed link.
  void finishBuilt(Program *program, bool hasSucceeded) noexcept;

private:
  template <typename T>
  bool passes(const Result<T> &result);
  bool load(auto source);
  bool lookUp();
  void keep(cl_program built);
  void hand(Program &program);
  void record(std::vector<Entry> entries);
  void send(cl_program program);

  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  Request request;
  std::shared_ptr<Outcome> outcome = std::make_shared<Outcome>();
  Report report;
  bool hasObstacle;
};

} // namespace clc::layer

#endif
