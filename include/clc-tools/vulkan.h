// Launches kernels on a Vulkan device of the application's. C99; link with clc::vulkan, which needs
// no OpenCL and links no Vulkan loader.
//
//   clc_vk_device_create(&gpu, vk_device, &create_info, NULL, &device, &error);
//   clc_vk_program_create(device, pack, 0, &program, &error);
//   clc_vk_program_kernel(program, "blur", &kernel, &error);
//   clc_vk_batch_create(device, &batch);
//   clc_vk_launch(batch, command_buffer, kernel, &range, arguments, count, &error);
//
// The application owns the instance, the device, queues, command buffers, its buffers and images,
// and all synchronisation. Only the context at the end of this file, which is for programs that
// have none of those, submits or waits.
//
// A batch may be reset or released once its launches have ended, or will never run. A program may
// be released once every batch that has launched it has been. The clc_vk_device goes after both,
// and before the VkDevice. Every release takes null too, and works after the device is lost.
//
// Calls that take a const object may run at the same time; the others need it to themselves. So
// threads share devices, programs and kernels, and each has a batch of its own. The rules of
// reader.h for pointers and results apply. CLC_VULKAN_ERROR means that a call of the driver failed,
// and the message names the call and its result.

#ifndef CLC_TOOLS_VULKAN_H
#define CLC_TOOLS_VULKAN_H

#include "clc-tools/reader.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming)

/// A physical device, and the way to its functions.
typedef struct clc_vk_gpu {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  uint32_t api_version; ///< The instance's VkApplicationInfo::apiVersion: 1.2 or later.
  VkPhysicalDevice physical_device;
} clc_vk_gpu;

/// Loads the system's Vulkan loader, for an application that links none. Without one, gives
/// CLC_UNSUPPORTED_DEVICE.
clc_status clc_vk_load(PFN_vkGetInstanceProcAddr *function, clc_error *error);

//===-- Before vkCreateDevice -------------------------------------------------------------===//

/// Collects the features and extensions that programs need.
typedef struct clc_vk_features clc_vk_features;

/// The caller releases `*features`, which is null on failure. A GPU without Vulkan 1.2 or buffer
/// addresses gives CLC_UNSUPPORTED_DEVICE.
clc_status clc_vk_features_create(const clc_vk_gpu *gpu, clc_vk_features **features,
                                  clc_error *error);
void clc_vk_features_release(clc_vk_features *features);

/// Adds what the best build of a container's module needs that the GPU can run. If it can run none,
/// adds nothing and gives CLC_UNSUPPORTED_DEVICE with the cause.
clc_status clc_vk_features_add(clc_vk_features *features, const clc_pack *pack, uint32_t module,
                               clc_error *error);
/// The same for a module of --emit-vulkan.
clc_status clc_vk_features_add_module(clc_vk_features *features, const void *spirv, size_t size,
                                      clc_error *error);

/// Adds all that the GPU has and a kernel could need, for programs that are not known yet.
void clc_vk_features_add_all(clc_vk_features *features);

/// The names of what was added, as in Vulkan's structs, and of extensions. Null past the last.
const char *clc_vk_features_name(const clc_vk_features *features, uint32_t index);

/// Makes `info` enable what was added, beside what it enables already. A feature is set in the
/// struct that `info` has for it, so those must be writable. Other structs and the longer list of
/// extensions belong to `features`, and last until its release. Call it once.
clc_status clc_vk_features_enable(clc_vk_features *features, VkDeviceCreateInfo *info);

//===-- Devices ---------------------------------------------------------------------------===//

/// A whole buffer, bound to memory that is host-visible, coherent and mapped.
typedef struct clc_vk_block {
  VkBuffer buffer;
  void *mapped;
  uint64_t allocation; ///< For the allocator's own use.
} clc_vk_block;

/// Gives the runtime its few buffers: a program's constant and program-scope data, and a batch's
/// space for printf and for arguments beyond the push constants. Any thread may call these.
typedef struct clc_vk_allocator {
  VkResult (*allocate)(void *user_data, const VkBufferCreateInfo *info, clc_vk_block *block);
  void (*release)(void *user_data, const clc_vk_block *block);
  void *user_data;
} clc_vk_allocator;

typedef struct clc_vk_device clc_vk_device;

/// `info` is what `handle` was created with, and tells which features are enabled. It and
/// `allocator` are not used after the call. Without an allocator, the runtime calls
/// vkAllocateMemory. The caller releases `*device`, which is null on failure.
clc_status clc_vk_device_create(const clc_vk_gpu *gpu, VkDevice handle,
                                const VkDeviceCreateInfo *info, const clc_vk_allocator *allocator,
                                clc_vk_device **device, clc_error *error);
void clc_vk_device_release(clc_vk_device *device);

const char *clc_vk_device_name(const clc_vk_device *device);

//===-- Programs --------------------------------------------------------------------------===//

/// One module on one device, with its pipelines and its program-scope variables.
typedef struct clc_vk_program clc_vk_program;

/// Takes the first of the module's builds for Vulkan that the device can run. A feature that the
/// GPU lacks, or that wasn't enabled, gives CLC_UNSUPPORTED_DEVICE. What the build says of itself
/// is checked, but its code goes to the driver as it is. The caller releases `*program`, which is
/// null on failure, before it closes the container.
clc_status clc_vk_program_create(const clc_vk_device *device, const clc_pack *pack, uint32_t module,
                                 clc_vk_program **program, clc_error *error);
/// The same for a module of --emit-vulkan, which is copied, and may have any alignment.
clc_status clc_vk_program_create_from_module(const clc_vk_device *device, const void *spirv,
                                             size_t size, clc_vk_program **program,
                                             clc_error *error);
void clc_vk_program_release(clc_vk_program *program);

/// The device that --for named for its build. Null if it is from no container.
const char *clc_vk_program_built_for(const clc_vk_program *program);

/// Makes later pipelines start from the binary cache, and go into it if they are missing. The cache
/// is in `folder`; for null, in CLC_BINARY_CACHE_DIR or else the user's folder for caches. An empty
/// name turns it off. Without this call, there is a cache only if that variable is set. Trouble
/// with the cache never fails a launch.
void clc_vk_program_use_cache(clc_vk_program *program, const char *folder);

/// Where the code of a program's pipelines has come from so far.
typedef struct clc_vk_pipeline_counts {
  uint32_t baked, cached, compiled;
} clc_vk_pipeline_counts;

clc_vk_pipeline_counts clc_vk_program_pipeline_counts(const clc_vk_program *program);

/// Tells of trouble with baked and cached code. Never null; valid until the next call on the
/// program or its kernels.
const char *clc_vk_program_log(clc_vk_program *program);

/// These copy the value of a specialization constant, for all later launches. Those that are
/// recorded already keep theirs. A wrong size gives CLC_INVALID_ARGUMENT.
clc_status clc_vk_program_set_constant(clc_vk_program *program, const char *name, size_t size,
                                       const void *value);
clc_status clc_vk_program_set_constant_by_id(clc_vk_program *program, uint32_t id, size_t size,
                                             const void *value);

/// It belongs to its program, and holds no arguments.
typedef struct clc_vk_kernel clc_vk_kernel;

clc_status clc_vk_program_kernel(const clc_vk_program *program, const char *name,
                                 const clc_vk_kernel **kernel, clc_error *error);

/// In the order of the alphabet. Null past the last.
const char *clc_vk_program_kernel_name(const clc_vk_program *program, uint32_t index);

/// What a parameter takes as the value of its clc_vk_argument.
typedef enum clc_vk_kind {
  CLC_VK_VALUE,                ///< The bytes of a number, a vector or a struct.
  CLC_VK_POINTER,              ///< A VkDeviceAddress, which may be 0 or point into a buffer.
  CLC_VK_LOCAL,                ///< Null. The size is that of the local memory.
  CLC_VK_SAMPLER,              ///< A uint32_t of clc_vk_sampler_bits.
  CLC_VK_SAMPLED_IMAGE,        ///< A clc_vk_image, as for the next three. It is read_only.
  CLC_VK_STORAGE_IMAGE,        ///< write_only or read_write.
  CLC_VK_UNIFORM_TEXEL_BUFFER, ///< A read_only image1d_buffer_t.
  CLC_VK_STORAGE_TEXEL_BUFFER
} clc_vk_kind;

typedef struct clc_vk_parameter {
  const char *name; ///< May be null.
  clc_vk_kind kind;
  uint32_t size; ///< That its argument must have; 0 for local memory.
} clc_vk_parameter;

uint32_t clc_vk_kernel_parameter_count(const clc_vk_kernel *kernel);
clc_status clc_vk_kernel_parameter(const clc_vk_kernel *kernel, uint32_t index,
                                   clc_vk_parameter *parameter);

/// Three numbers, which are 0 without reqd_work_group_size.
const uint32_t *clc_vk_kernel_required_size(const clc_vk_kernel *kernel);

//===-- Launches --------------------------------------------------------------------------===//

/// The CLK_ constants of OpenCL C. The runtime makes the VkSampler.
typedef enum clc_vk_sampler_bits {
  CLC_VK_NORMALIZED_COORDS = 1,
  CLC_VK_ADDRESS_NONE = 0,
  CLC_VK_ADDRESS_CLAMP_TO_EDGE = 2,
  CLC_VK_ADDRESS_CLAMP = 4,
  CLC_VK_ADDRESS_REPEAT = 6,
  CLC_VK_ADDRESS_MIRRORED_REPEAT = 8,
  CLC_VK_FILTER_NEAREST = 0x10,
  CLC_VK_FILTER_LINEAR = 0x20
} clc_vk_sampler_bits;

typedef struct clc_vk_image {
  VkImageView view;         ///< Of the shape that the parameter's type names.
  VkBufferView buffer_view; ///< In its place, for an image1d_buffer_t.
  VkImageLayout layout;     ///< When the kernel runs. It writes only in VK_IMAGE_LAYOUT_GENERAL.
  VkFormat format;          ///< Needed only if the kernel asks for the order or type of channels.
} clc_vk_image;

/// As for clSetKernelArg; see clc_vk_kind.
typedef struct clc_vk_argument {
  size_t size;
  const void *value;
} clc_vk_argument;

/// Members past `dimensions` are ignored. An offset plus its size must fit in 32 bits.
typedef struct clc_vk_range {
  uint32_t dimensions;
  size_t global[3];
  /// It need not divide the global size. With zeros, it is the kernel's required size, or else one
  /// that divides the global size: its hint, if that does.
  size_t local[3];
  size_t offset[3];
} clc_vk_range;

/// Holds what recorded launches need until they have run: descriptor sets, arguments beyond the
/// push constants, and the output of printf. Keep one beside each command buffer. It takes any
/// number of launches, of any of the device's programs.
typedef struct clc_vk_batch clc_vk_batch;

/// The caller releases `*batch`, which is null on failure.
clc_status clc_vk_batch_create(const clc_vk_device *device, clc_vk_batch **batch);
void clc_vk_batch_release(clc_vk_batch *batch);

/// Forgets its launches and what they printed, and keeps its memory for the next ones.
void clc_vk_batch_reset(clc_vk_batch *batch);

/// Records a launch, or on failure nothing. The arguments are copied. The first launch with a
/// local size, sizes of local memory and set of constants makes a pipeline, which takes time.
///
/// It changes the command buffer's compute pipeline, descriptor sets and push constants. It records
/// no barrier for the application's data or for program-scope variables: they are read and written
/// by the stage VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT.
clc_status clc_vk_launch(clc_vk_batch *batch, VkCommandBuffer commands, const clc_vk_kernel *kernel,
                         const clc_vk_range *range, const clc_vk_argument *arguments,
                         uint32_t argument_count, clc_error *error);

/// Makes the pipelines that this launch would, ahead of time. Of the arguments it reads only the
/// sizes of local memory, so they may be null for a kernel that takes none.
clc_status clc_vk_prepare(const clc_vk_kernel *kernel, const clc_vk_range *range,
                          const clc_vk_argument *arguments, uint32_t argument_count,
                          clc_error *error);

/// Is given the text of one call of printf, which has no final NUL.
typedef void clc_vk_printer(const char *text, size_t size, void *user_data);

/// Once the batch's launches have ended, hands over what they printed, program by program, and
/// forgets it. So call it after each submission. A null `printer` writes to stdout. If some output
/// found no room, gives CLC_TOO_LARGE after the rest.
clc_status clc_vk_batch_print(clc_vk_batch *batch, clc_vk_printer *printer, void *user_data,
                              clc_error *error);

//===-- For a program that only computes --------------------------------------------------===//

/// An instance, a device and a queue of the runtime's own. Its launches and transfers take effect
/// in their order. One thread at a time may use it and its buffers.
typedef struct clc_vk_context clc_vk_context;

/// Takes the first GPU that can run kernels and has `name` in its name, a discrete one before an
/// integrated one before a CPU. For null, the name is that of CLC_VULKAN_DEVICE, or any. With no
/// such GPU, gives CLC_UNSUPPORTED_DEVICE. The caller releases `*context`, which is null on
/// failure, after its buffers and programs, and those after clc_vk_context_finish.
clc_status clc_vk_context_create(const char *name, clc_vk_context **context, clc_error *error);
void clc_vk_context_release(clc_vk_context *context);

/// To create programs on. It has all features enabled that kernels can need.
const clc_vk_device *clc_vk_context_device(const clc_vk_context *context);

/// As clc_vk_launch. It runs at the next finish.
clc_status clc_vk_context_launch(clc_vk_context *context, const clc_vk_kernel *kernel,
                                 const clc_vk_range *range, const clc_vk_argument *arguments,
                                 uint32_t argument_count, clc_error *error);

/// Runs the launches so far, waits for them, and writes what they printed to stdout. If the driver
/// fails at that, as on a lost device, all later launches and transfers fail in the same way.
clc_status clc_vk_context_finish(clc_vk_context *context, clc_error *error);

/// In the device's own memory.
typedef struct clc_vk_buffer clc_vk_buffer;

/// Its contents are unspecified. The caller releases `*buffer`, which is null on failure.
clc_status clc_vk_buffer_create(clc_vk_context *context, size_t size, clc_vk_buffer **buffer,
                                clc_error *error);
void clc_vk_buffer_release(clc_vk_buffer *buffer);

/// The value for a pointer argument. It is aligned for every type of OpenCL C.
VkDeviceAddress clc_vk_buffer_address(const clc_vk_buffer *buffer);

/// These finish the context.
clc_status clc_vk_buffer_write(clc_vk_buffer *buffer, size_t offset, size_t size, const void *bytes,
                               clc_error *error);
clc_status clc_vk_buffer_read(clc_vk_buffer *buffer, size_t offset, size_t size, void *bytes,
                              clc_error *error);

// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
