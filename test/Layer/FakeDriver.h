// A table of calls that stands for the loader and for drivers that no test machine has.

#ifndef CLC_TEST_LAYER_FAKEDRIVER_H
#define CLC_TEST_LAYER_FAKEDRIVER_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include <atomic>
#include <string>
#include <thread>

namespace clc::test {

/// Serves as the platform, the device and the context. A program's only kernel is named by its
/// text.
struct FakeDriver {
  std::string platformName = "fake";
  bool callsBackLater = false; ///< On the thread `background`.
  /// It gives a size for the answer to this query that no memory holds.
  std::atomic<cl_uint> hugeAnswer = 0;
  std::atomic<int> compiles = 0, binariesGiven = 0, kernelsMade = 0, livePrograms = 0;
  std::jthread background;

  cl_context context() { return reinterpret_cast<cl_context>(this); }
};

cl_icd_dispatch fakeCalls();

} // namespace clc::test

#endif
