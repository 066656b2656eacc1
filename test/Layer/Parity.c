// usage: parity SCENE...
// An application that knows nothing of clc-tools. It makes programs in several ways, and prints the
// answer to every query about them and their kernels, and what they compute. The scenes:
//
//   build      from source, with a header, and with a callback
//   link       two objects, a library and an executable
//   spirv      the file k.spv, with a specialization constant
//   failures   builds and links that fail, and faulty calls
//   edit       again after a header was edited, and then a new program
//   part       in the context of one sub-device
//   parts      in the context of two
//   rebuild    for both of those, and then for one

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Room = 1 << 14, MostKernels = 16 };

static cl_platform_id platform;
static cl_device_id root, devices[2];
static cl_uint deviceCount;
static cl_context context;

static const char kernels[] =
    "#include \"value.h\"\n"
    "global int counter = 5;\n"
    "typedef struct { int a; float b; } Pair;\n"
    "kernel void k(global int *o) { o[get_global_id(0)] = VALUE + get_local_size(0); }\n"
    "kernel void zebra(constant Pair *restrict p, const Pair q, read_only image2d_t i, sampler_t "
    "s,\n"
    "                  volatile global int *o) { *o = p->a + q.a + ++counter; }\n"
    "kernel __attribute__((reqd_work_group_size(16, 1, 1), vec_type_hint(float4)))\n"
    "void sized(global int *o) { int own[99]; own[o[1]] = 3; o[0] = own[o[2]]; }\n"
    "kernel void shared(local int *more, global int *o) {\n"
    "  local int l[9]; l[o[1]] = *more; barrier(CLK_LOCAL_MEM_FENCE); o[0] = l[o[2]]; }\n"
    "kernel __attribute__((intel_reqd_sub_group_size(8))) void lanes(global int *o) { o[0] = 1; "
    "}\n";

//===-- Queries ---------------------------------------------------------------------------===//

static char answer[Room];
static size_t answerSize;

/// The last three arguments of a query.
#define INTO_ANSWER sizeof answer, memset(answer, 0, sizeof answer), &answerSize

static void show(const char *what, cl_uint query, cl_int code) {
  // Queries that the driver doesn't know are many.
  if (code == CL_INVALID_VALUE)
    return;
  printf("%s %#x:", what, query);
  if (code != CL_SUCCESS)
    printf(" error %d", code);
  for (size_t i = 0; i < answerSize && code == CL_SUCCESS; ++i)
    printf(answer[i] > ' ' && answer[i] <= '~' ? "%c" : "\\%o", (unsigned char)answer[i]);
  putchar('\n');
}

/// Puts a letter in the place of a handle that is the expected one.
static cl_int naming(const void *expected, cl_int code) {
  answer[0] = memcmp(answer, (const void *)&expected, sizeof expected) == 0 ? 'y' : 'n';
  answerSize = 1;
  return code;
}

static void showKernelOn(cl_kernel kernel, cl_device_id device) {
  for (cl_uint query = CL_KERNEL_WORK_GROUP_SIZE; query <= CL_KERNEL_GLOBAL_WORK_SIZE; ++query)
    show("group", query, clGetKernelWorkGroupInfo(kernel, device, query, INTO_ANSWER));
  static const cl_uint subGroupQueries[] = {
      CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
      CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, CL_KERNEL_MAX_NUM_SUB_GROUPS,
      CL_KERNEL_COMPILE_NUM_SUB_GROUPS,         0x410A /* Intel's required size */};
  for (size_t i = 0; i < sizeof subGroupQueries / sizeof *subGroupQueries; ++i)
    for (size_t input = 1; input <= 64; input *= 4) {
      memset(answer, 0, answerSize = sizeof input);
      show("sub-group", subGroupQueries[i],
           clGetKernelSubGroupInfo(kernel, device, subGroupQueries[i], sizeof input, &input,
                                   sizeof input, answer, NULL));
    }
}

static void showKernel(cl_kernel kernel, cl_program program) {
  for (cl_uint query = CL_KERNEL_FUNCTION_NAME; query <= CL_KERNEL_ATTRIBUTES; ++query) {
    cl_int code = clGetKernelInfo(kernel, query, INTO_ANSWER);
    show("kernel", query,
         query == CL_KERNEL_CONTEXT   ? naming(context, code)
         : query == CL_KERNEL_PROGRAM ? naming(program, code)
                                      : code);
  }
  cl_uint count = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
  for (cl_uint i = 0; i <= count; ++i)
    for (cl_uint query = CL_KERNEL_ARG_ADDRESS_QUALIFIER; query <= CL_KERNEL_ARG_NAME; ++query)
      show("argument", query, clGetKernelArgInfo(kernel, i, query, INTO_ANSWER));
  for (cl_uint i = 0; i < deviceCount; ++i)
    showKernelOn(kernel, devices[i]);
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, INTO_ANSWER);
  if (strcmp(answer, "shared") == 0 && clSetKernelArg(kernel, 0, 1024, NULL) == CL_SUCCESS)
    show("with local memory", CL_KERNEL_LOCAL_MEM_SIZE,
         clGetKernelWorkGroupInfo(kernel, devices[0], CL_KERNEL_LOCAL_MEM_SIZE, INTO_ANSWER));
}

static void showBuild(cl_program program, cl_device_id device) {
  for (cl_uint query = CL_PROGRAM_BUILD_STATUS;
       query <= CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE; ++query) {
    cl_int code = clGetProgramBuildInfo(program, device, query, INTO_ANSWER);
    // PoCL names a temporary file there.
    for (char *name = answer; (name = strstr(name, "tempfile_")); name += strlen("tempfile_XXXXXX"))
      memcpy(name, "tempfile_XXXXXX", strlen("tempfile_XXXXXX"));
    // Intel's runtime names a source by the number of compiles that the process has had.
    for (char *line = answer; query == CL_PROGRAM_BUILD_LOG && (line = strchr(line, '\n')); ++line)
      if (line[1] >= '0' && line[1] <= '9')
        line[1] = 'N';
    show("build", query, code);
  }
}

static void showProgram(cl_program program, bool hasKernels) {
  for (cl_uint query = CL_PROGRAM_REFERENCE_COUNT; query <= CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT;
       ++query) {
    // useBinary has the first two. Intel's CPU runtime 2026 crashes if
    // asked for the kernels of an object.
    if (query == CL_PROGRAM_BINARY_SIZES || query == CL_PROGRAM_BINARIES ||
        (!hasKernels && (query == CL_PROGRAM_NUM_KERNELS || query == CL_PROGRAM_KERNEL_NAMES)))
      continue;
    cl_int code = clGetProgramInfo(program, query, INTO_ANSWER);
    show("program", query,
         query == CL_PROGRAM_CONTEXT   ? naming(context, code)
         : query == CL_PROGRAM_DEVICES ? naming(devices[0], code)
                                       : code);
  }
  for (cl_uint i = 0; i < deviceCount; ++i)
    showBuild(program, devices[i]);
  showBuild(program, root);
}

//===-- Uses ------------------------------------------------------------------------------===//

/// The last work-group is smaller than the others, if the program allows that.
static void launch(cl_program program, cl_device_id device) {
  cl_int values[8] = {0}, code;
  cl_kernel kernel = clCreateKernel(program, "k", &code);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&buffer);
  for (size_t global = 4, local = 2; global <= 5; ++global) {
    code = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
    printf("launch %d: %d %d\n", code, values[0], values[4]);
  }
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseKernel(kernel);
}

static void useExtensions(cl_program program) {
  union {
    void *address;
    cl_int (*findVariable)(cl_device_id, cl_program, const char *, size_t *, cl_int **);
    cl_int (*findFunction)(cl_device_id, cl_program, const char *, cl_ulong *);
  } call = {
      clGetExtensionFunctionAddressForPlatform(platform, "clGetDeviceGlobalVariablePointerINTEL")};
  cl_int *variable = NULL;
  size_t size = 0;
  if (call.address) {
    cl_int code = call.findVariable(devices[0], program, "counter", &size, &variable);
    printf("variable %d: %zu bytes, %d\n", code, size, variable ? *variable : -1);
  }
  call.address =
      clGetExtensionFunctionAddressForPlatform(platform, "clGetDeviceFunctionPointerINTEL");
  if (call.address)
    printf("function %d\n", call.findFunction(devices[0], program, "k", &(cl_ulong){0}));
}

/// Its bytes may name a temporary file, so this shows what the binary does.
static void useBinary(cl_program program) {
  size_t size = 0;
  cl_int code = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  unsigned char *binary = malloc(size + 1);
  printf("binary %d %d\n", code,
         clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL));
  cl_program loaded = clCreateProgramWithBinary(context, 1, devices, &size,
                                                (const unsigned char **)&binary, NULL, NULL);
  free(binary);
  printf("build of the binary %d\n", clBuildProgram(loaded, 0, NULL, "", NULL, NULL));
  launch(loaded, devices[0]);
  clReleaseProgram(loaded);
}

/// Releases the program.
static void useExecutable(cl_program program) {
  showProgram(program, true);
  cl_kernel all[MostKernels];
  cl_uint count = 0;
  printf("kernels %d\n", clCreateKernelsInProgram(program, MostKernels, all, &count));
  for (cl_uint i = 0; i < count; ++i)
    showKernel(all[i], program);
  show("with kernels", 0, clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, INTO_ANSWER));
  printf("build with kernels %d\n", clBuildProgram(program, 0, NULL, "", NULL, NULL));
  for (cl_uint i = 0; i < deviceCount; ++i)
    launch(program, devices[i]);
  useExtensions(program);
  if (deviceCount == 1 && count == 1) // PoCL takes long over more.
    useBinary(program);
  clReleaseProgram(program);
  for (cl_uint i = 0; i < count; ++i) {
    cl_kernel clone = clCloneKernel(all[i], NULL);
    clReleaseKernel(all[i]);
    show("clone", i, naming(program, clGetKernelInfo(clone, CL_KERNEL_PROGRAM, INTO_ANSWER)));
    clReleaseKernel(clone);
  }
}

static cl_program create(const char *text) {
  return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static void CL_CALLBACK notice(cl_program program, void *what) {
  printf("callback of %s\n", (const char *)what);
  showBuild(program, devices[0]);
}

//===-- Scenes ----------------------------------------------------------------------------===//

static void build(const char *options) {
  cl_program program = create(kernels);
  printf("build %d\n", clBuildProgram(program, 0, NULL, options, notice, "the build"));
  useExecutable(program);
}

static cl_program compile(const char *text, const char *options) {
  cl_program program = create(text), header = create("#define GIVEN 100\n");
  printf("compile %d\n", clCompileProgram(program, 0, NULL, options, 1, &header,
                                          &(const char *){"given.h"}, notice, "the compile"));
  clReleaseProgram(header);
  showProgram(program, false);
  return program;
}

static cl_program linkAll(const char *options, cl_uint count, const cl_program *inputs) {
  cl_int code;
  cl_program program =
      clLinkProgram(context, 0, NULL, options, count, inputs, notice, "the link", &code);
  printf("link %d, %s\n", code, program ? "a program" : "null");
  for (cl_uint i = 0; i < count; ++i)
    clReleaseProgram(inputs[i]);
  return program;
}

static void linkParts(void) {
  const char *options = "-cl-std=CL3.0 -cl-kernel-arg-info";
  cl_program object = compile("#include \"given.h\"\nint given(void) { return GIVEN; }", options);
  cl_program inputs[] = {linkAll("-create-library", 1, &object), NULL};
  showProgram(inputs[0], false);
  inputs[1] = compile("int given(void);\nkernel void k(global int *o) {\n"
                      "  o[get_global_id(0)] = given() + get_local_size(0); }",
                      options);
  cl_program linked = linkAll(getenv("LINK_OPTIONS") ? getenv("LINK_OPTIONS") : "", 2, inputs);
  clRetainProgram(linked);
  useExecutable(linked);
  printf("build of the link %d\n", clBuildProgram(linked, 0, NULL, "", NULL, NULL));
  launch(linked, devices[0]);
  clReleaseProgram(linked);
}

static void buildSpirv(void) {
  static char module[Room];
  FILE *file = fopen("k.spv", "rb");
  size_t size = file ? fread(module, 1, sizeof module, file) : 0;
  if (file)
    fclose(file);
  cl_program program = clCreateProgramWithIL(context, module, size, NULL);
  printf("constant %d\n", clSetProgramSpecializationConstant(program, 1, 4, &(cl_int){42}));
  printf("build %d\n", clBuildProgram(program, 0, NULL, "", NULL, NULL));
  useExecutable(program);
}

static void fail(void) {
  cl_program program = create("kernel void k(global int *o) { *o = X; }");
  printf("error %d\n", clBuildProgram(program, 0, NULL, "", NULL, NULL));
  printf("error with a callback %d\n", clBuildProgram(program, 0, NULL, "", notice, "the error"));
  printf("mended %d\n", clBuildProgram(program, 0, NULL, "-DX=1", NULL, NULL));
  clReleaseProgram(program);
  program = create("kernel void k(global int *o) { *o = X; }");
  printf("fresh %d\n", clBuildProgram(program, 0, NULL, "-DX=1", NULL, NULL));
  printf("faulty call %d\n", clBuildProgram(program, 1, NULL, "", NULL, NULL));
  launch(program, devices[0]);
  printf("other options %d\n", clBuildProgram(program, 0, NULL, "-DX=2", NULL, NULL));
  launch(program, devices[0]);
  printf("unknown option %d\n", clBuildProgram(program, 0, NULL, "-unknown", NULL, NULL));
  showProgram(program, false);
  clReleaseProgram(program);
  program = compile("void missing(void); kernel void k(void) { missing(); }", "");
  linkAll("", 1, &program);
}

static void rebuild(void) {
  cl_program program = create("kernel void k(global int *o) { o[0] = X; }");
  printf("build %d\n", clBuildProgram(program, 0, NULL, "-DX=1", NULL, NULL));
  printf("rebuild %d\n", clBuildProgram(program, 1, &devices[1], "-DX=2", NULL, NULL));
  useExecutable(program);
}

static void edit(void) {
  cl_program program = create("#include \"edited.h\"\nkernel void k(global int *o) { *o = X; }");
  for (int value = 1; value <= 2; ++value) {
    FILE *header = fopen("edited.h", "w");
    if (header && fprintf(header, "#define X %d\n", value) > 0 && fclose(header) == 0)
      printf("build %d\n", clBuildProgram(program, 0, NULL, "", NULL, NULL));
  }
  clReleaseProgram(program);
  program = create("#include \"edited.h\"\nkernel void k(global int *o) { *o = X; }");
  printf("fresh %d\n", clBuildProgram(program, 0, NULL, "", NULL, NULL));
  launch(program, devices[0]);
}

static void makeContext(cl_uint parts) {
  static cl_device_id all[1024];
  const cl_device_partition_property equally[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  if (parts > 0 && !all[0] && clCreateSubDevices(root, equally, 1024, all, NULL) != CL_SUCCESS)
    exit(EXIT_FAILURE);
  devices[0] = parts > 0 ? all[0] : root;
  devices[1] = all[1];
  deviceCount = parts > 0 ? parts : 1;
  context = clCreateContext(NULL, deviceCount, devices, NULL, NULL, NULL);
}

int main(int argc, char **argv) {
  if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &root, NULL) != CL_SUCCESS)
    return EXIT_FAILURE;
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  for (int i = 1; i < argc; ++i) {
    const char *scene = argv[i];
    printf("== %s\n", scene);
    bool isRebuild = strcmp(scene, "rebuild") == 0;
    makeContext(isRebuild || strcmp(scene, "parts") == 0 ? 2 : strcmp(scene, "part") == 0);
    if (strcmp(scene, "build") == 0)
      build("-cl-std=CL3.0 -cl-kernel-arg-info -I ./inc");
    else if (strcmp(scene, "link") == 0)
      linkParts();
    else if (strcmp(scene, "spirv") == 0)
      buildSpirv();
    else if (strcmp(scene, "failures") == 0)
      fail();
    else if (strcmp(scene, "edit") == 0)
      edit();
    else if (isRebuild)
      rebuild();
    else
      build(deviceCount == 1 ? "-cl-std=CL3.0 -I inc" : "-cl-std=CL3.0 -Iinc");
  }
  return EXIT_SUCCESS;
}
