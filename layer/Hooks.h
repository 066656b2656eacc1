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

// These are used only under clc-run --profile or --check.

/// The calls that wait for commands.
void hookWaits(cl_icd_dispatch &calls);
/// The calls that make queues, and that launch and transfer.
void hookProfile(cl_icd_dispatch &calls);
/// The calls that set arguments and launch.
void hookCheckedLaunches(cl_icd_dispatch &calls);
/// The calls that make programs from other than source, and that give their binaries.
void hookCheckedPrograms(cl_icd_dispatch &calls);

/// Takes the place of clCreateProgramWithIL, and under clc-run --check of its extension's too.
cl_program CL_API_CALL createWithSpirv(cl_context context, const void *bytes, size_t size,
                                       cl_int *code);

/// Whether the application has looked up an unknown function that may take a program.
bool mayBypassTwins();

/// A text as an argument of a template.
template <std::size_t Size>
struct Name {
  constexpr Name(const char (&given)[Size]) { std::ranges::copy(given, text); }
  char text[Size] = {};
};

/// clEnqueueTask, through a hook of clEnqueueNDRangeKernel.
template <auto Launch>
cl_int CL_API_CALL launchAsRange(cl_command_queue queue, cl_kernel kernel, cl_uint waitCount,
                                 const cl_event *waits, cl_event *event) {
  constexpr std::size_t one = 1;
  return Launch(queue, kernel, 1, nullptr, &one, &one, waitCount, waits, event);
}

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
      } else if constexpr (!std::is_void_v<Value>) {
        using Last = std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>;
        if constexpr (std::is_same_v<Last, cl_int *>)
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
