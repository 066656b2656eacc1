// The parts of the layer's table of calls.

#ifndef CLC_LAYER_HOOKS_H
#define CLC_LAYER_HOOKS_H

#include "layer/Next.h"
#include "layer/Record.h"

namespace clc::layer {

/// The calls that create, build, compile and link programs.
void hookBuilds(cl_icd_dispatch &calls);
/// The calls that create kernels, and that retain and release.
void hookLifetimes(cl_icd_dispatch &calls);
/// The calls that ask about programs and kernels.
void hookQueries(cl_icd_dispatch &calls);
/// The calls that look up the functions of extensions.
void hookExtensions(cl_icd_dispatch &calls);

/// Whether the application has looked up an unknown function that may take a program.
bool mayBypassTwins();

template <auto Hook>
struct Guard;

template <typename Value, typename... Parameters, Value(CL_API_CALL *Hook)(Parameters...)>
struct Guard<Hook> {
  static Value CL_API_CALL call(Parameters... arguments) {
    try {
      return Hook(arguments...);
    } catch (const std::exception &) {
      reportLoss();
      if constexpr (std::is_same_v<Value, cl_int>) {
        return CL_OUT_OF_HOST_MEMORY;
      } else {
        if (cl_int *code = std::get<sizeof...(Parameters) - 1>(std::tie(arguments...)))
          *code = CL_OUT_OF_HOST_MEMORY;
        return nullptr;
      }
    }
  }
};

/// The hook as C may call it: an exception becomes OpenCL's code for a lack of memory.
template <auto Hook>
constexpr auto guarded = &Guard<Hook>::call;

} // namespace clc::layer

#endif
