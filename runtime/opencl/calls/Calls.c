// Defines OpenCL's functions, for the runtime and for the application that links it. The first call
// loads the system's loader, so an application starts on a machine that has none.

#include "Calls.h"

#include "Loader.h"
#include "runtime/base/Status.h"
#include "runtime/base/System.h"

#ifdef _WIN32
static const char *const loaderNames[] = {"OpenCL.dll"};
#else
static const char *const loaderNames[] = {"libOpenCL.so.1", "libOpenCL.so"};
#endif

/// Null for what the loader lacks.
typedef struct Functions {
#define CLC_GIVES_CODE(name, ...) AnyFunction *name;
#define CLC_GIVES_OBJECT(Type, name, ...) AnyFunction *name;
#define CLC_GIVES_ADDRESS(name, ...) AnyFunction *name;
#define CLC_GIVES_NOTHING(name, ...) AnyFunction *name;
#include "Calls.def"
} Functions;

static Functions found;

static void findFunctions(void) {
  void *loader = NULL;
  for (size_t i = 0; !loader && i < sizeof loaderNames / sizeof *loaderNames; ++i)
    loader = clc_load_library(loaderNames[i]);
#define CLC_GIVES_CODE(name, ...) found.name = clc_find_function(loader, #name);
#define CLC_GIVES_OBJECT(Type, name, ...) CLC_GIVES_CODE(name, )
#define CLC_GIVES_ADDRESS(name, ...) CLC_GIVES_CODE(name, )
#define CLC_GIVES_NOTHING(name, ...) CLC_GIVES_CODE(name, )
#include "Calls.def"
}

static const Functions *functions(void) {
  static bool isDone;
  clc_call_once(&isDone, findFunctions);
  return &found;
}

clc_status clc_open_loader(clc_error *error) {
  if (functions()->clGetPlatformIDs)
    return CLC_OK;
  return CLC_FAIL(CLC_OPENCL_ERROR, error,
                  "OpenCL is not installed: there is no %s; install the device's OpenCL driver",
                  loaderNames[0]);
}

/// What a loader says if it finds no driver, or if the driver lacks a function.
static cl_int codeOfAbsence(void) {
  return found.clGetPlatformIDs ? CL_INVALID_OPERATION : CL_PLATFORM_NOT_FOUND_KHR;
}

static void *noObject(cl_int *code) {
  if (code)
    *code = codeOfAbsence();
  return NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

#define FORWARD(Type, giving, otherwise, name, count, ...)                                         \
  Type CL_API_CALL name(CLC_PARAMETERS(count, __VA_ARGS__)) {                                      \
    typedef Type CL_API_CALL Function(__VA_ARGS__);                                                \
    Function *function = (Function *)functions()->name;                                            \
    giving function ? function(CLC_ARGUMENTS_##count) : otherwise;                                 \
  }

#define CLC_GIVES_CODE(...) CLC_EXPAND(FORWARD(cl_int, return, codeOfAbsence(), __VA_ARGS__))
#define CLC_GIVES_OBJECT(Type, ...) CLC_EXPAND(FORWARD(Type, return, noObject(p1), __VA_ARGS__))
#define CLC_GIVES_ADDRESS(...) CLC_EXPAND(FORWARD(void *, return, NULL, __VA_ARGS__))
#define CLC_GIVES_NOTHING(...) CLC_EXPAND(FORWARD(void, , (void)0, __VA_ARGS__))
#include "Calls.def"

// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
