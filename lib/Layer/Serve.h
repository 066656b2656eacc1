// Decides who answers a request: our compiler, the recording, the cache, or the driver.

#ifndef CLC_LAYER_SERVE_H
#define CLC_LAYER_SERVE_H

#include "Layer/Cache.h"
#include "Layer/Programs.h"

namespace clc::layer {

class Attempt {
public:
  /// Tries all but the driver.
  explicit Attempt(Request request);

  bool isAnswered() const { return outcome->isOurs; }

  /// Gives the answer to the program, and returns the code for the application.
  cl_int finishAnswered(Program &program);
  /// Keeps what the driver has made of the program since.
  void finishBuilt(Program &program, cl_int code);

private:
  Duration elapsed() const;
  void count(std::string_view how) const;

  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  Request request;
  std::shared_ptr<Outcome> outcome = std::make_shared<Outcome>();
  std::string_view answeredBy;
  Duration spared = {};
};

} // namespace clc::layer

#endif
