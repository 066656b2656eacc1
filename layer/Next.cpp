#include "layer/Next.h"

#include "runtime/opencl/calls/Calls.h"

cl_icd_dispatch clc::layer::next;

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

#define CLC_GIVES_OBJECT(Type, name, count, ...)                                                   \
  Type CL_API_CALL name(CLC_PARAMETERS(count, __VA_ARGS__)) {                                      \
    return clc::layer::next.name(CLC_ARGUMENTS_##count);                                           \
  }
#define CLC_GIVES_CODE(...) CLC_GIVES_OBJECT(cl_int, __VA_ARGS__)
#define CLC_GIVES_ADDRESS(...) CLC_GIVES_OBJECT(void *, __VA_ARGS__)
#define CLC_GIVES_NOTHING(...) CLC_GIVES_OBJECT(void, __VA_ARGS__)
#include "runtime/opencl/calls/Calls.def"

// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
