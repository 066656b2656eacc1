// The application's programs and kernels. Every handle that it sees is the driver's own: where the
// layer answers a build, the program stays unbuilt, and its kernels come from a twin.

#ifndef CLC_LAYER_PROGRAMS_H
#define CLC_LAYER_PROGRAMS_H

#include "layer/Request.h"

#include <mutex>

namespace clc::layer {

class Program {
public:
  /// `isStandIn` says that the handle was made from an empty source, for want of a real one.
  Program(cl_program handle, Source source, bool isStandIn)
      : handle(handle), isStandIn(isStandIn), origin(std::move(source)) {}

  Source source() const;
  void setConstant(Constant constant);

  /// Of the last build; null if there was none.
  std::shared_ptr<const Outcome> outcome() const;
  void setOutcome(std::shared_ptr<const Outcome> outcome);

  History history() const;
  void noteBuild(const std::string &options, const std::string &name, bool hasFailed);

  const cl_program handle;
  const bool isStandIn;

private:
  mutable std::mutex mutex;
  Source origin;
  History past;
  std::shared_ptr<const Outcome> last;
};

std::shared_ptr<Program> track(cl_program handle, Source source, bool isStandIn = false);

/// These are null for what is not tracked.
std::shared_ptr<Program> findProgram(cl_program handle);
std::shared_ptr<Program> programOf(cl_kernel kernel);

/// Where the pointers among a kernel's arguments lie, under clc-run --check.
struct KernelExtents;

/// Null unless it has been set for a kernel that is tracked. It goes with the kernel.
std::shared_ptr<KernelExtents> extentsOf(cl_kernel kernel);
/// Returns those that the kernel has, which are the given ones unless another thread came first.
std::shared_ptr<KernelExtents> attachExtents(cl_kernel kernel,
                                             std::shared_ptr<KernelExtents> extents);

unsigned kernelCount(const Program &program);

/// The program that holds the code: the twin, or else the handle itself.
cl_program codeOf(cl_program handle);

/// Forgets all programs without a call to their driver, which is about to be unloaded.
cl_int CL_API_CALL abandonPrograms();

} // namespace clc::layer

#endif
