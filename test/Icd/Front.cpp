// As much of OpenCL as the tests, piglit, the runtime and the layer call. Every command has ended
// when its call returns, and only programs, kernels, memory and samplers are ever freed.

#include "Driver.h"

#include <cstdio>
#include <cstring>
#include <mutex>
#include <stdexcept>

namespace icd {
namespace {

const cl_icd_dispatch *dispatchTable();

/// The loader finds the table at the start of every object.
struct Object {
  const cl_icd_dispatch *dispatch = dispatchTable();
  cl_uint references = 1;
};

struct MemoryObject : Object {
  std::shared_ptr<Memory> memory;
  std::shared_ptr<Image> image; ///< Null for a buffer.
};

struct SamplerObject : Object {
  Sampler sampler;
};

struct ProgramObject : Object {
  Input input;
  std::string log;
  std::shared_ptr<Program> built;
};

struct KernelObject : Object {
  cl_program owner;
  std::shared_ptr<Program> program;
  Kernel kernel;
  std::vector<Argument> arguments;
  std::vector<bool> isSet;
};

/// A driver gets one call at a time.
std::mutex mutex;

/// The platform, its device, and every context, queue and event.
template <typename Handle>
Handle only() {
  static Object object;
  return reinterpret_cast<Handle>(&object);
}

MemoryObject &of(cl_mem handle) { return *reinterpret_cast<MemoryObject *>(handle); }
SamplerObject &of(cl_sampler handle) { return *reinterpret_cast<SamplerObject *>(handle); }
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
  auto *buffer = new MemoryObject{{}, allocate(size)};
  if (host)
    std::memcpy(buffer->memory->bytes->data(), host, size);
  return created<cl_mem>(buffer, status);
}

template <typename Host>
cl_int transfer(cl_command_queue, cl_mem buffer, cl_bool, std::size_t offset, std::size_t size,
                Host *host, cl_uint, const cl_event *, cl_event *event) {
  Bytes &bytes = *of(buffer).memory->bytes;
  if (offset + size > bytes.size())
    return CL_INVALID_VALUE;
  if constexpr (std::is_const_v<Host>)
    std::memcpy(bytes.data() + offset, host, size);
  else
    std::memcpy(host, bytes.data() + offset, size);
  return finished(event);
}

//===-- Images ----------------------------------------------------------------------------===//

/// Copies a region between an image and the host's memory, which has these pitches or none.
template <typename Host>
cl_int transferImage(cl_command_queue, cl_mem handle, cl_bool, const std::size_t *origin,
                     const std::size_t *region, std::size_t rowPitch, std::size_t slicePitch,
                     Host *host, cl_uint, const cl_event *, cl_event *event) {
  const Image *image = of(handle).image.get();
  if (!image)
    return CL_INVALID_MEM_OBJECT;
  for (int i = 0; i < 3; ++i)
    if (origin[i] + region[i] > image->extent[i])
      return CL_INVALID_VALUE;
  std::size_t row = region[0] * image->pixelSize;
  if (image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slicePitch)
    rowPitch = slicePitch;
  rowPitch = rowPitch ? rowPitch : row;
  slicePitch = slicePitch ? slicePitch : rowPitch * region[1];
  for (std::size_t z = 0; z < region[2]; ++z)
    for (std::size_t y = 0; y < region[1]; ++y) {
      std::size_t line = (origin[2] + z) * image->extent[1] + origin[1] + y;
      unsigned char *pixels = of(handle).memory->bytes->data() +
                              (line * image->extent[0] + origin[0]) * image->pixelSize;
      std::size_t offset = z * slicePitch + y * rowPitch;
      if constexpr (std::is_const_v<Host>)
        std::memcpy(pixels, static_cast<const char *>(host) + offset, row);
      else
        std::memcpy(static_cast<char *>(host) + offset, pixels, row);
    }
  return finished(event);
}

Triple extentOf(const cl_image_desc &shape) {
  switch (shape.image_type) {
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    return {shape.image_width, shape.image_array_size, 1};
  case CL_MEM_OBJECT_IMAGE2D:
    return {shape.image_width, shape.image_height, 1};
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    return {shape.image_width, shape.image_height, shape.image_array_size};
  case CL_MEM_OBJECT_IMAGE3D:
    return {shape.image_width, shape.image_height, shape.image_depth};
  default:
    return {shape.image_width, 1, 1};
  }
}

cl_mem createImage(cl_context, cl_mem_flags flags, const cl_image_format *format,
                   const cl_image_desc *shape, void *host, cl_int *status) {
  std::lock_guard lock(mutex);
  Image image{shape->image_type, *format, pixelSize(*format), extentOf(*shape)};
  std::size_t size = image.pixelSize * image.extent[0] * image.extent[1] * image.extent[2];
  bool isOfBuffer = image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  if (!image.pixelSize)
    return created<cl_mem>(nullptr, status, CL_IMAGE_FORMAT_NOT_SUPPORTED);
  if (flags & CL_MEM_USE_HOST_PTR || size == 0 || isOfBuffer != bool(shape->buffer) ||
      (isOfBuffer && of(shape->buffer).memory->bytes->size() < size))
    return created<cl_mem>(nullptr, status, CL_INVALID_IMAGE_DESCRIPTOR);
  auto handle =
      created<cl_mem>(new MemoryObject{{},
                                       isOfBuffer ? of(shape->buffer).memory : allocate(size),
                                       std::make_shared<Image>(image)},
                      status);
  if (host)
    transferImage<const void>(nullptr, handle, true, Triple{}.data(), image.extent.data(),
                              shape->image_row_pitch, shape->image_slice_pitch, host, 0, nullptr,
                              nullptr);
  return handle;
}

cl_mem createImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     std::size_t width, std::size_t height, std::size_t pitch, void *host,
                     cl_int *status) {
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, 1, 1, pitch};
  return createImage(context, flags, format, &shape, host, status);
}

cl_int describeMemory(cl_mem handle, cl_uint property, Answer answer) {
  const Image *image = of(handle).image.get();
  if (property == CL_MEM_TYPE)
    return answer.value<cl_mem_object_type>(image ? image->type : CL_MEM_OBJECT_BUFFER);
  if (property == CL_MEM_SIZE)
    return answer.value(of(handle).memory->bytes->size());
  if (!image)
    return CL_INVALID_VALUE;
  bool isLines = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  bool isPlanes = image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  bool isVolume = image->type == CL_MEM_OBJECT_IMAGE3D;
  bool hasHeight = image->type == CL_MEM_OBJECT_IMAGE2D || isPlanes || isVolume;
  switch (property) {
  case CL_IMAGE_FORMAT:
    return answer.value(image->format);
  case CL_IMAGE_WIDTH:
    return answer.value(image->extent[0]);
  case CL_IMAGE_HEIGHT:
    return answer.value(hasHeight ? image->extent[1] : 0);
  case CL_IMAGE_DEPTH:
    return answer.value(isVolume ? image->extent[2] : 0);
  case CL_IMAGE_ARRAY_SIZE:
    return answer.value(isLines ? image->extent[1] : isPlanes ? image->extent[2] : 0);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_sampler createSampler(cl_context, cl_bool isNormalized, cl_addressing_mode addressing,
                         cl_filter_mode filter, cl_int *status) {
  return created<cl_sampler>(new SamplerObject{{}, {isNormalized != 0, addressing, filter}},
                             status);
}

//===-- Programs --------------------------------------------------------------------------===//

cl_program createWithSource(cl_context, cl_uint count, const char **strings,
                            const std::size_t *lengths, cl_int *status) {
  auto *program = new ProgramObject;
  for (cl_uint i = 0; i < count; ++i)
    program->input.source.append(strings[i],
                                 lengths && lengths[i] ? lengths[i] : std::strlen(strings[i]));
  return created<cl_program>(program, status);
}

cl_program createWithBinary(cl_context, cl_uint, const cl_device_id *, const std::size_t *sizes,
                            const unsigned char **binaries, cl_int *binaryStatus, cl_int *status) {
  if (binaryStatus)
    *binaryStatus = CL_SUCCESS;
  return created<cl_program>(new ProgramObject{{}, {.binary = {*binaries, *binaries + *sizes}}},
                             status);
}

cl_program createWithSpirv(cl_context, const void *bytes, std::size_t size, cl_int *status) {
  return created<cl_program>(
      new ProgramObject{{}, {.spirv = {static_cast<const char *>(bytes), size}}}, status);
}

cl_int setConstant(cl_program handle, cl_uint id, std::size_t size, const void *value) {
  of(handle).input.constants[id].assign(static_cast<const char *>(value), size);
  return CL_SUCCESS;
}

cl_int buildProgram(cl_program handle, cl_uint, const cl_device_id *, const char *options,
                    void (*)(cl_program, void *), void *) {
  std::lock_guard lock(mutex);
  ProgramObject &program = of(handle);
  program.input.options = options ? options : "";
  try {
    program.built = build(program.input);
    return CL_SUCCESS;
  } catch (const std::runtime_error &fault) {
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
    return answer.text(program.input.source);
  case CL_PROGRAM_BINARY_SIZES:
    return answer.value(program.input.binary.size());
  case CL_PROGRAM_BINARIES:
    if (answer.out)
      std::ranges::copy(program.input.binary, *static_cast<char **>(answer.out));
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
         : property == CL_PROGRAM_BUILD_OPTIONS ? answer.text(program.input.options)
                                                : CL_INVALID_VALUE;
}

//===-- Kernels ---------------------------------------------------------------------------===//

/// These calls have no log.
cl_int report(const std::runtime_error &fault) {
  std::array<char, 64> name = {};
  describePlatform(CL_PLATFORM_NAME, {name.size(), name.data(), nullptr});
  std::fprintf(stderr, "%s: error: %s\n", name.data(), fault.what());
  return CL_OUT_OF_RESOURCES;
}

cl_kernel createKernel(cl_program handle, const char *name, cl_int *status) {
  const std::shared_ptr<Program> &program = of(handle).built;
  if (!program)
    return created<cl_kernel>(nullptr, status, CL_INVALID_PROGRAM_EXECUTABLE);
  std::lock_guard lock(mutex);
  std::optional<Kernel> kernel;
  try {
    kernel = program->find(name);
  } catch (const std::runtime_error &fault) {
    return created<cl_kernel>(nullptr, status, report(fault));
  }
  if (!kernel)
    return created<cl_kernel>(nullptr, status, CL_INVALID_KERNEL_NAME);
  std::size_t count = kernel->parameters.size();
  return created<cl_kernel>(
      new KernelObject{
          {}, handle, program, *kernel, std::vector<Argument>(count), std::vector<bool>(count)},
      status);
}

cl_int setArgument(cl_kernel handle, cl_uint index, std::size_t size, const void *value) {
  KernelObject &kernel = of(handle);
  if (index >= kernel.arguments.size())
    return CL_INVALID_ARG_INDEX;
  auto [kind, valueSize] = kernel.kernel.parameters[index];
  if (kind != Kind::Local && size != (kind == Kind::Value ? valueSize : sizeof(void *)))
    return CL_INVALID_ARG_SIZE;
  if (kind == Kind::Local ? value != nullptr : !value && kind != Kind::Buffer)
    return CL_INVALID_ARG_VALUE;
  Argument argument;
  const auto *bytes = static_cast<const unsigned char *>(value);
  if (kind == Kind::Local)
    argument.bytes.resize(size);
  else if (kind == Kind::Value)
    argument.bytes.assign(bytes, bytes + size);
  else if (kind == Kind::Sampler)
    argument.sampler = of(*static_cast<const cl_sampler *>(value)).sampler;
  else if (cl_mem memory = value ? *static_cast<const cl_mem *>(value) : nullptr)
    argument = {.memory = of(memory).memory, .image = of(memory).image};
  if ((kind == Kind::Image) != bool(argument.image))
    return CL_INVALID_MEM_OBJECT;
  std::lock_guard lock(mutex);
  kernel.arguments[index] = std::move(argument);
  kernel.isSet[index] = true;
  return CL_SUCCESS;
}

cl_int describeKernel(cl_kernel handle, cl_uint property, Answer answer) {
  const KernelObject &kernel = of(handle);
  switch (property) {
  case CL_KERNEL_FUNCTION_NAME:
    return answer.text(kernel.kernel.name);
  case CL_KERNEL_NUM_ARGS:
    return answer.value<cl_uint>(kernel.arguments.size());
  case CL_KERNEL_REFERENCE_COUNT:
    return answer.value(kernel.references);
  case CL_KERNEL_PROGRAM:
    return answer.value(kernel.owner);
  case CL_KERNEL_WORK_GROUP_SIZE:
    return describeDevice(CL_DEVICE_MAX_WORK_GROUP_SIZE, answer);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return answer.value(kernel.kernel.requiredSize);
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
  if (dimensions < 1 || dimensions > 3)
    return CL_INVALID_WORK_DIMENSION;
  Range range{dimensions};
  for (cl_uint i = 0; i < dimensions; ++i) {
    range.offset[i] = offset ? offset[i] : 0;
    range.global[i] = global[i];
    range.local[i] = local ? local[i] : 0;
    if (local && local[i] == 0)
      return CL_INVALID_WORK_GROUP_SIZE;
  }
  try {
    std::lock_guard lock(mutex);
    cl_int status = kernel.program->launch(kernel.kernel.name, kernel.arguments, range);
    return status == CL_SUCCESS ? finished(event) : status;
  } catch (const std::runtime_error &fault) {
    return report(fault);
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
  table.clGetMemObjectInfo =
      table.clGetImageInfo = [](cl_mem memory, cl_uint property, auto... where) {
        return describeMemory(memory, property, {where...});
      };
  table.clGetExtensionFunctionAddressForPlatform = [](auto, auto) -> void * { return nullptr; };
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
  table.clGetExtensionFunctionAddressForPlatform = [](auto, auto) -> void * { return nullptr; };
  table.clGetEventInfo = [](auto, cl_uint property, auto... where) {
    return property == CL_EVENT_COMMAND_EXECUTION_STATUS
               ? Answer{where...}.value<cl_int>(CL_COMPLETE)
               : CL_INVALID_VALUE;
  };
  table.clGetEventProfilingInfo = [](auto, cl_uint property, auto... where) {
    return Answer{where...}.value(
        property == CL_PROFILING_COMMAND_END ? nanosecondsOfLastLaunch.load() : 0);
  };
}

cl_icd_dispatch makeTable() {
  cl_icd_dispatch table = {};
  addQueries(table);
  table.clGetDeviceIDs = [](auto, auto, auto, cl_device_id *devices, cl_uint *count) {
    // Starts the device now: Vulkan's loader calls strtok, and piglit asks from a loop over strtok.
    cl_int status = describeDevice(CL_DEVICE_NAME, {0, nullptr, nullptr});
    return status == CL_SUCCESS ? listOnly(devices, count) : status;
  };
  table.clCreateContext = [](auto, auto, auto, auto, auto, cl_int *status) {
    return created<cl_context>(only<cl_context>(), status);
  };
  table.clCreateCommandQueue = [](auto, auto, auto, cl_int *status) {
    return created<cl_command_queue>(only<cl_command_queue>(), status);
  };
  table.clCreateCommandQueueWithProperties = [](auto, auto, auto, cl_int *status) {
    return created<cl_command_queue>(only<cl_command_queue>(), status);
  };
  auto succeed = [](auto...) { return CL_SUCCESS; };
  table.clRetainDevice = table.clReleaseDevice = succeed;
  table.clRetainContext = table.clReleaseContext = succeed;
  table.clReleaseCommandQueue = table.clFlush = table.clFinish = succeed;
  table.clRetainEvent = table.clReleaseEvent = succeed;
  table.clWaitForEvents = succeed;

  table.clCreateBuffer = createBuffer;
  table.clReleaseMemObject = release;
  table.clEnqueueReadBuffer = transfer;
  table.clEnqueueWriteBuffer = transfer;
  table.clCreateImage = createImage;
  table.clCreateImage2D = createImage2D;
  table.clEnqueueReadImage = transferImage;
  table.clEnqueueWriteImage = transferImage;
  table.clCreateSampler = createSampler;
  table.clReleaseSampler = release;
  table.clCreateProgramWithIL = createWithSpirv;
  table.clSetProgramSpecializationConstant = setConstant;
  table.clCreateProgramWithSource = createWithSource;
  table.clCreateProgramWithBinary = createWithBinary;
  table.clBuildProgram = buildProgram;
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
} // namespace icd

extern "C" __attribute__((visibility("default"))) void *
clGetExtensionFunctionAddress(const char *name) {
  std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void *>(icd::listPlatforms);
  return wanted == "clGetPlatformInfo" ? reinterpret_cast<void *>(icd::queryPlatform) : nullptr;
}
