// What it takes to define OpenCL's functions from the rows of Calls.def.

#ifndef CLC_RUNTIME_OPENCL_CALLS_CALLS_H
#define CLC_RUNTIME_OPENCL_CALLS_CALLS_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl_egl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

typedef void CL_CALLBACK ContextCallback(cl_context, void *);
typedef void CL_CALLBACK ErrorCallback(const char *, const void *, size_t, void *);
typedef void CL_CALLBACK EventCallback(cl_event, cl_int, void *);
typedef void CL_CALLBACK FreeCallback(cl_command_queue, cl_uint, void **, void *);
typedef void CL_CALLBACK MemoryCallback(cl_mem, void *);
typedef void CL_CALLBACK NativeKernel(void *);
typedef void CL_CALLBACK ProgramCallback(cl_program, void *);

/// MSVC would pass __VA_ARGS__ on as one argument.
#define CLC_EXPAND(text) text

/// The parameters are numbered backwards, so that the last is always p1.
#define CLC_PARAMETERS(count, ...) CLC_EXPAND(CLC_PARAMETERS_##count(__VA_ARGS__))

// NOLINTBEGIN(bugprone-macro-parentheses): these are types.
#define CLC_PARAMETERS_0(A) void
#define CLC_PARAMETERS_1(A) A p1
#define CLC_PARAMETERS_2(A, ...) A p2, CLC_EXPAND(CLC_PARAMETERS_1(__VA_ARGS__))
#define CLC_PARAMETERS_3(A, ...) A p3, CLC_EXPAND(CLC_PARAMETERS_2(__VA_ARGS__))
#define CLC_PARAMETERS_4(A, ...) A p4, CLC_EXPAND(CLC_PARAMETERS_3(__VA_ARGS__))
#define CLC_PARAMETERS_5(A, ...) A p5, CLC_EXPAND(CLC_PARAMETERS_4(__VA_ARGS__))
#define CLC_PARAMETERS_6(A, ...) A p6, CLC_EXPAND(CLC_PARAMETERS_5(__VA_ARGS__))
#define CLC_PARAMETERS_7(A, ...) A p7, CLC_EXPAND(CLC_PARAMETERS_6(__VA_ARGS__))
#define CLC_PARAMETERS_8(A, ...) A p8, CLC_EXPAND(CLC_PARAMETERS_7(__VA_ARGS__))
#define CLC_PARAMETERS_9(A, ...) A p9, CLC_EXPAND(CLC_PARAMETERS_8(__VA_ARGS__))
#define CLC_PARAMETERS_10(A, ...) A p10, CLC_EXPAND(CLC_PARAMETERS_9(__VA_ARGS__))
#define CLC_PARAMETERS_11(A, ...) A p11, CLC_EXPAND(CLC_PARAMETERS_10(__VA_ARGS__))
#define CLC_PARAMETERS_12(A, ...) A p12, CLC_EXPAND(CLC_PARAMETERS_11(__VA_ARGS__))
#define CLC_PARAMETERS_13(A, ...) A p13, CLC_EXPAND(CLC_PARAMETERS_12(__VA_ARGS__))
#define CLC_PARAMETERS_14(A, ...) A p14, CLC_EXPAND(CLC_PARAMETERS_13(__VA_ARGS__))

#define CLC_ARGUMENTS_0
#define CLC_ARGUMENTS_1 p1
#define CLC_ARGUMENTS_2 p2, CLC_ARGUMENTS_1
#define CLC_ARGUMENTS_3 p3, CLC_ARGUMENTS_2
#define CLC_ARGUMENTS_4 p4, CLC_ARGUMENTS_3
#define CLC_ARGUMENTS_5 p5, CLC_ARGUMENTS_4
#define CLC_ARGUMENTS_6 p6, CLC_ARGUMENTS_5
#define CLC_ARGUMENTS_7 p7, CLC_ARGUMENTS_6
#define CLC_ARGUMENTS_8 p8, CLC_ARGUMENTS_7
#define CLC_ARGUMENTS_9 p9, CLC_ARGUMENTS_8
#define CLC_ARGUMENTS_10 p10, CLC_ARGUMENTS_9
#define CLC_ARGUMENTS_11 p11, CLC_ARGUMENTS_10
#define CLC_ARGUMENTS_12 p12, CLC_ARGUMENTS_11
#define CLC_ARGUMENTS_13 p13, CLC_ARGUMENTS_12
#define CLC_ARGUMENTS_14 p14, CLC_ARGUMENTS_13
// NOLINTEND(bugprone-macro-parentheses)

#endif
