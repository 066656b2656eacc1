// As much of OpenCL as the tests, piglit, the runtime and the layer call. Every command has ended
// when its call returns, and only programs, kernels and buffers are ever freed.

#include "Info.h"
#include "Launch.h"

#include <cstdio>
#include <cstring>
#include <mutex>

namespace interpreter {
namespace {

const cl_icd_dispatch *dispatchTable();

/// The loader finds the table at the start of every object.
struct Object {
  const cl_icd_dispatch *dispatch = dispatchTable();
  cl_uint references = 1;
};

struct BufferObject : Object {
  Block block;
};

struct ProgramObject : Object {
  std::string source, binary, options, log;
  std::shared_ptr<Program> built;
};

struct KernelObject : Object {
  cl_program owner;
  std::shared_ptr<Program> program;
  const Function &function;
  std::vector<Argument> arguments;
  std::vector<bool> isSet;
};

/// All programs share the memory's map.
std::mutex mutex;

/// The platform, its device, and every context, queue and event.
template <typename Handle>
Handle only() {
  static Object object;
  return reinterpret_cast<Handle>(&object);
}

BufferObject &of(cl_mem handle) { return *reinterpret_cast<BufferObject *>(handle); }
ProgramObject &of(cl_program handle) { return *reinterpret_cast<ProgramObject *>(handle); }
KernelObject &of(cl_kernel handle) { return *reinterpret_cast<KernelObject *>(handle); }

template <typename Handle>
Handle created(void *object, cl_int *status, cl_int code = CL_SUCCESS) {
  if (status)
    *status = code;
  return static_cast<Handle>(object);
}

template <typename Handle>
cl_int listOnly(Handle *handles, cl_uint *count) {
  if (handles)
    *handles = only<Handle>();
  if (count)
    *count = 1;
  return CL_SUCCESS;
}

cl_int finished(cl_event *event) { return listOnly(event, nullptr); }

template <typename Handle>
cl_int retain(Handle handle) {
  std::lock_guard lock(mutex);
  ++of(handle).references;
  return CL_SUCCESS;
}

template <typename Handle>
cl_int release(Handle handle) {
  std::lock_guard lock(mutex);
  if (--of(handle).references == 0)
    delete &of(handle);
  return CL_SUCCESS;
}

//===-- Buffers ---------------------------------------------------------------------------===//

cl_mem createBuffer(cl_context, cl_mem_flags flags, std::size_t size, void *host, cl_int *status) {
  if (flags & CL_MEM_USE_HOST_PTR)
    return created<cl_mem>(nullptr, status, CL_INVALID_VALUE);
  std::lock_guard lock(mutex);
  auto *buffer = new BufferObject{{}, Block(Space::Global, size, 256)};
  if (host)
    std::memcpy(buffer->block.bytes->data(), host, size);
  return created<cl_mem>(buffer, status);
}

template <typename Host>
cl_int transfer(cl_command_queue, cl_mem buffer, cl_bool, std::size_t offset, std::size_t size,
                Host *host, cl_uint, const cl_event *, cl_event *event) {
  Bytes &bytes = *of(buffer).block.bytes;
  if (offset + size > bytes.size())
    return CL_INVALID_VALUE;
  if constexpr (std::is_const_v<Host>)
    std::memcpy(bytes.data() + offset, host, size);
  else
    std::memcpy(host, bytes.data() + offset, size);
  return finished(event);
}

//===-- Programs --------------------------------------------------------------------------===//

cl_program createWithSource(cl_context, cl_uint count, const char **strings,
                            const std::size_t *lengths, cl_int *status) {
  auto *program = new ProgramObject;
  for (cl_uint i = 0; i < count; ++i)
    program->source.append(strings[i],
                           lengths && lengths[i] ? lengths[i] : std::strlen(strings[i]));
  return created<cl_program>(program, status);
}

cl_program createWithBinary(cl_context, cl_uint, const cl_device_id *, const std::size_t *sizes,
                            const unsigned char **binaries, cl_int *binaryStatus, cl_int *status) {
  if (binaryStatus)
    *binaryStatus = CL_SUCCESS;
  return created<cl_program>(new ProgramObject{.binary = {*binaries, *binaries + *sizes}}, status);
}

cl_int build(cl_program handle, cl_uint, const cl_device_id *, const char *options,
             void (*)(cl_program, void *), void *) {
  std::lock_guard lock(mutex);
  ProgramObject &program = of(handle);
  program.options = options ? options : "";
  try {
    if (program.binary.empty())
      throw Fault("only PTX can be built");
    program.built = std::make_shared<Program>(program.binary);
    return CL_SUCCESS;
  } catch (const Fault &fault) {
    program.log = std::string("error: ") + fault.what();
    return CL_BUILD_PROGRAM_FAILURE;
  }
}

cl_int describeProgram(cl_program handle, cl_program_info property, Answer answer) {
  const ProgramObject &program = of(handle);
  switch (property) {
  case CL_PROGRAM_REFERENCE_COUNT:
    return answer.value(program.references);
  case CL_PROGRAM_CONTEXT:
    return answer.value(only<cl_context>());
  case CL_PROGRAM_NUM_DEVICES:
    return answer.value<cl_uint>(1);
  case CL_PROGRAM_DEVICES:
    return answer.value(only<cl_device_id>());
  case CL_PROGRAM_SOURCE:
    return answer.text(program.source);
  case CL_PROGRAM_BINARY_SIZES:
    return answer.value(program.binary.size());
  case CL_PROGRAM_BINARIES:
    if (answer.out)
      std::ranges::copy(program.binary, *static_cast<char **>(answer.out));
    return Answer{0, nullptr, answer.sizeOut}.value<char *>(nullptr);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int describeBuild(cl_program handle, cl_program_build_info property, Answer answer) {
  const ProgramObject &program = of(handle);
  if (property == CL_PROGRAM_BUILD_STATUS)
    return answer.value<cl_build_status>(program.built         ? CL_BUILD_SUCCESS
                                         : program.log.empty() ? CL_BUILD_NONE
                                                               : CL_BUILD_ERROR);
  return property == CL_PROGRAM_BUILD_LOG       ? answer.text(program.log)
         : property == CL_PROGRAM_BUILD_OPTIONS ? answer.text(program.options)
                                                : CL_INVALID_VALUE;
}

//===-- Kernels ---------------------------------------------------------------------------===//

cl_kernel createKernel(cl_program handle, const char *name, cl_int *status) {
  const std::shared_ptr<Program> &program = of(handle).built;
  if (!program)
    return created<cl_kernel>(nullptr, status, CL_INVALID_PROGRAM_EXECUTABLE);
  auto found = program->functions.find(name);
  if (found == program->functions.end() || !found->second.isKernel)
    return created<cl_kernel>(nullptr, status, CL_INVALID_KERNEL_NAME);
  std::size_t count = found->second.parameters.size();
  return created<cl_kernel>(new KernelObject{{},
                                             handle,
                                             program,
                                             found->second,
                                             std::vector<Argument>(count),
                                             std::vector<bool>(count)},
                            status);
}

cl_int setArgument(cl_kernel handle, cl_uint index, std::size_t size, const void *value) {
  KernelObject &kernel = of(handle);
  if (index >= kernel.arguments.size())
    return CL_INVALID_ARG_INDEX;
  const Parameter &parameter = kernel.function.parameters[index];
  bool isShared = parameter.pointee == Space::Shared;
  if (!isShared && size != parameter.size)
    return CL_INVALID_ARG_SIZE;
  if (isShared ? value != nullptr : !value && !parameter.pointee)
    return CL_INVALID_ARG_VALUE;
  const auto *bytes = static_cast<const unsigned char *>(value);
  if (isShared)
    kernel.arguments[index] = std::make_shared<Bytes>(size);
  else if (!parameter.pointee)
    kernel.arguments[index] = std::make_shared<Bytes>(bytes, bytes + size);
  else if (cl_mem buffer = value ? *static_cast<const cl_mem *>(value) : nullptr)
    kernel.arguments[index] = of(buffer).block.bytes;
  else
    kernel.arguments[index] = nullptr;
  kernel.isSet[index] = true;
  return CL_SUCCESS;
}

cl_int describeKernel(cl_kernel handle, cl_uint property, Answer answer) {
  const KernelObject &kernel = of(handle);
  switch (property) {
  case CL_KERNEL_FUNCTION_NAME:
    return answer.text(kernel.function.name);
  case CL_KERNEL_NUM_ARGS:
    return answer.value<cl_uint>(kernel.arguments.size());
  case CL_KERNEL_REFERENCE_COUNT:
    return answer.value(kernel.references);
  case CL_KERNEL_PROGRAM:
    return answer.value(kernel.owner);
  case CL_KERNEL_WORK_GROUP_SIZE:
    return answer.value(largestGroup);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return answer.value(kernel.function.requiredGroupSize);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int enqueueKernel(cl_command_queue, cl_kernel handle, cl_uint dimensions,
                     const std::size_t *offset, const std::size_t *global, const std::size_t *local,
                     cl_uint, const cl_event *, cl_event *event) {
  const KernelObject &kernel = of(handle);
  if (std::ranges::count(kernel.isSet, false) > 0)
    return CL_INVALID_KERNEL_ARGS;
  const Triple &required = kernel.function.requiredGroupSize;
  if (!local && required[0])
    local = required.data();
  Range range{dimensions};
  for (cl_uint i = 0; i < dimensions; ++i) {
    std::size_t &size = range.groupSize[i] = local ? local[i] : i == 0 ? 256 : 1;
    while (!local && global[i] % size != 0)
      --size;
    if (size == 0 || global[i] % size != 0 || (required[0] && size != required[i]))
      return CL_INVALID_WORK_GROUP_SIZE;
    range.groupCount[i] = global[i] / size;
    range.offset[i] = offset ? offset[i] : 0;
  }
  try {
    std::lock_guard lock(mutex);
    launch(*kernel.program, kernel.function, kernel.arguments, range);
    return finished(event);
  } catch (const Fault &fault) {
    std::fprintf(stderr, "PTX interpreter: error: %s\n", fault.what());
    return CL_OUT_OF_RESOURCES;
  }
}

//===-- The table -------------------------------------------------------------------------===//

cl_int listPlatforms(cl_uint, cl_platform_id *platforms, cl_uint *count) {
  return listOnly(platforms, count);
}

cl_int queryPlatform(cl_platform_id, cl_platform_info property, std::size_t room, void *out,
                     std::size_t *size) {
  return describePlatform(property, {room, out, size});
}

void addQueries(cl_icd_dispatch &table) {
  table.clGetPlatformInfo = queryPlatform;
  table.clGetDeviceInfo = [](auto, cl_uint property, auto... where) {
    return property == CL_DEVICE_PLATFORM ? Answer{where...}.value(only<cl_platform_id>())
                                          : describeDevice(property, {where...});
  };
  table.clGetContextInfo = [](auto, cl_uint property, auto... where) {
    return property == CL_CONTEXT_DEVICES       ? Answer{where...}.value(only<cl_device_id>())
           : property == CL_CONTEXT_NUM_DEVICES ? Answer{where...}.value(cl_uint(1))
                                                : CL_INVALID_VALUE;
  };
  table.clGetProgramInfo = [](cl_program program, cl_uint property, auto... where) {
    return describeProgram(program, property, {where...});
  };
  table.clGetProgramBuildInfo = [](cl_program program, auto, cl_uint property, auto... where) {
    return describeBuild(program, property, {where...});
  };
  table.clGetKernelInfo = [](cl_kernel kernel, cl_uint property, auto... where) {
    return describeKernel(kernel, property, {where...});
  };
  table.clGetKernelWorkGroupInfo = [](cl_kernel kernel, auto, cl_uint property, auto... where) {
    return describeKernel(kernel, property, {where...});
  };
  table.clGetEventProfilingInfo = [](auto, auto, auto... where) {
    return Answer{where...}.value(cl_ulong(0));
  };
}

cl_icd_dispatch makeTable() {
  cl_icd_dispatch table = {};
  addQueries(table);
  table.clGetDeviceIDs = [](auto, auto, auto, cl_device_id *devices, cl_uint *count) {
    return listOnly(devices, count);
  };
  table.clCreateContext = [](auto, auto, auto, auto, auto, cl_int *status) {
    return created<cl_context>(only<cl_context>(), status);
  };
  table.clCreateCommandQueue = [](auto, auto, auto, cl_int *status) {
    return created<cl_command_queue>(only<cl_command_queue>(), status);
  };
  auto succeed = [](auto...) { return CL_SUCCESS; };
  table.clRetainDevice = table.clReleaseDevice = succeed;
  table.clRetainContext = table.clReleaseContext = succeed;
  table.clReleaseCommandQueue = table.clFlush = table.clFinish = succeed;
  table.clReleaseEvent = succeed;
  table.clWaitForEvents = succeed;

  table.clCreateBuffer = createBuffer;
  table.clReleaseMemObject = release;
  table.clEnqueueReadBuffer = transfer;
  table.clEnqueueWriteBuffer = transfer;
  table.clCreateProgramWithSource = createWithSource;
  table.clCreateProgramWithBinary = createWithBinary;
  table.clBuildProgram = build;
  table.clRetainProgram = retain;
  table.clReleaseProgram = release;
  table.clCreateKernel = createKernel;
  table.clRetainKernel = retain;
  table.clReleaseKernel = release;
  table.clSetKernelArg = setArgument;
  table.clEnqueueNDRangeKernel = enqueueKernel;
  return table;
}

const cl_icd_dispatch *dispatchTable() {
  static const cl_icd_dispatch table = makeTable();
  return &table;
}

} // namespace
} // namespace interpreter

extern "C" __attribute__((visibility("default"))) void *
clGetExtensionFunctionAddress(const char *name) {
  std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void *>(interpreter::listPlatforms);
  return wanted == "clGetPlatformInfo" ? reinterpret_cast<void *>(interpreter::queryPlatform)
                                       : nullptr;
}
