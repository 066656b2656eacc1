// The application's programs and kernels. Every handle that it sees is the driver's own: where the
// layer answers a build, the program stays unbuilt, and its kernels come from a twin.

#ifndef CLC_LAYER_PROGRAMS_H
#define CLC_LAYER_PROGRAMS_H

#include "Layer/Request.h"

#include <functional>
#include <mutex>

namespace clc::layer {

class Program {
public:
  /// `isStandIn` says that the handle was made from an empty source, for want of a real one.
  Program(cl_program handle, Source source, bool isStandIn)
      : handle(handle), isStandIn(isStandIn), origin(std::move(source)) {}

  Source source() const;
  void setConstant(cl_uint id, std::string value);

  /// Of the last build; null if there was none.
  std::shared_ptr<const Outcome> outcome() const;
  /// `finish` is called once: before the next build, the last release, or the end of the process.
  void setOutcome(std::shared_ptr<const Outcome> outcome, std::function<void()> finish = {});
  void finishOutcome();

  /// The program that holds the code.
  cl_program code() const;

  const cl_program handle;
  const bool isStandIn;

private:
  mutable std::mutex mutex;
  Source origin;
  std::shared_ptr<const Outcome> last;
  std::function<void()> unfinished;
};

std::shared_ptr<Program> track(cl_program handle, Source source, bool isStandIn = false);

/// These are null for what is not tracked.
std::shared_ptr<Program> findProgram(cl_program handle);
std::shared_ptr<Program> programOf(cl_kernel kernel);

bool hasKernels(const Program &program);

/// The calls that create, retain and release.
void hookLifetimes(cl_icd_dispatch &calls);

} // namespace clc::layer

#endif
