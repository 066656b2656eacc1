// usage: time-vulkan start CONTAINER KERNEL [LOCAL_SIZE]
//        time-vulkan start-all CONTAINER
//        time-vulkan record CONTAINER KERNEL
//
// `start` makes the program and one pipeline. It prints where the code came from, the seconds in
// all, those in the driver's calls that any host must make, and of these the ones in
// vkCreateComputePipelines. `start-all` makes a pipeline of each kernel. `record`
// prints the seconds that recording one launch takes: through the runtime, as bare push constants
// and a dispatch, and as those after binding the pipeline. The kernel may take only buffers and
// values. Nothing is submitted.

#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include "runtime/vulkan/Context.h"
#include "runtime/vulkan/Program.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static clc_error error;
static DeviceCalls driver;
static VkPipeline lastPipeline;
static double secondsInPipelines, secondsInOtherCalls;

static void check(clc_status status) {
  if (status == CLC_OK)
    return;
  fprintf(stderr, "error: %s\n", error.message);
  exit(EXIT_FAILURE);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static VkResult timePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                              const VkComputePipelineCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkPipeline *pipeline) {
  double start = now();
  VkResult result =
      driver.vkCreateComputePipelines(device, cache, count, info, allocator, pipeline);
  secondsInPipelines += now() - start;
  lastPipeline = *pipeline;
  return result;
}

#define TIME_CREATION(Object)                                                                      \
  static VkResult time##Object(VkDevice device, const Vk##Object##CreateInfo *info,                \
                               const VkAllocationCallbacks *allocator, Vk##Object(*made)) {        \
    double start = now();                                                                          \
    VkResult result = driver.vkCreate##Object(device, info, allocator, made);                      \
    secondsInOtherCalls += now() - start;                                                          \
    return result;                                                                                 \
  }
TIME_CREATION(ShaderModule)
TIME_CREATION(PipelineLayout)
TIME_CREATION(PipelineCache)

static void timeDriver(DeviceCalls *calls) {
  driver = *calls;
  calls->vkCreateShaderModule = timeShaderModule;
  calls->vkCreatePipelineLayout = timePipelineLayout;
  calls->vkCreatePipelineCache = timePipelineCache;
  calls->vkCreateComputePipelines = timePipelines;
}

typedef enum Way { ByRuntime, Bare, BareWithBinding, WayCount } Way;

static double timeRecording(clc_vk_context *context, const clc_vk_kernel *kernel,
                            const clc_vk_range *range, Way way) {
  enum { Launches = 2000 };
  static const unsigned char zeros[MaxPushSize];
  clc_vk_argument arguments[MaxParameters];
  uint32_t count = kernel->facts->parameterCount;
  for (uint32_t i = 0; i < count; ++i)
    arguments[i] = (clc_vk_argument){kernel->facts->parameters[i].described.size, zeros};
  const DeviceCalls *calls = &context->device->calls;
  VkCommandBuffer commands = context->commands;
  VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  context->calls.vkBeginCommandBuffer(commands, &info);
  double start = now();
  for (int i = 0; i < Launches; ++i) {
    if (way == ByRuntime) {
      check(clc_vk_launch(context->batch, commands, kernel, range, arguments, count, &error));
      continue;
    }
    if (way == BareWithBinding || i == 0)
      calls->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, lastPipeline);
    calls->vkCmdPushConstants(commands, kernel->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                              kernel->facts->pushSize, zeros);
    calls->vkCmdDispatch(commands, 4, 1, 1);
  }
  double seconds = now() - start;
  context->calls.vkResetCommandPool(context->handle, context->pool, 0);
  clc_vk_batch_reset(context->batch);
  return seconds / Launches;
}

/// The ways take turns, and each counts its best round.
static void record(clc_vk_context *context, const clc_vk_kernel *kernel,
                   const clc_vk_range *range) {
  double best[WayCount] = {1, 1, 1};
  for (int turn = 0; turn < 50 * WayCount; ++turn) {
    Way way = (Way)(turn % WayCount);
    double seconds = timeRecording(context, kernel, range, way);
    best[way] = seconds < best[way] ? seconds : best[way];
  }
  printf("%g %g %g\n", best[ByRuntime], best[Bare], best[BareWithBinding]);
}

static void prepareAll(const clc_vk_program *program) {
  clc_vk_argument localMemory[MaxParameters];
  for (int i = 0; i < MaxParameters; ++i)
    localMemory[i] = (clc_vk_argument){1024, NULL};
  for (uint32_t i = 0; i < program->module.kernelCount; ++i) {
    const Kernel *facts = &program->module.kernels[i];
    const clc_vk_kernel *kernel;
    check(clc_vk_program_kernel(program, facts->name, &kernel, &error));
    clc_vk_range range = {2, {1024, 1024}};
    check(clc_vk_prepare(kernel, &range, localMemory, facts->parameterCount, &error));
  }
}

int main(int argc, char **argv) {
  bool takesAll = argc == 3 && strcmp(argv[1], "start-all") == 0;
  if (argc < 4 && !takesAll) {
    fputs("usage: time-vulkan start|start-all|record CONTAINER [KERNEL [LOCAL_SIZE]]\n", stderr);
    return 2;
  }
  clc_vk_context *context;
  check(clc_vk_context_create(NULL, &context, &error));
  timeDriver(&context->device->calls);
  clc_vk_range range = {1, {7 * 1024}, {argc > 4 ? strtoul(argv[4], NULL, 10) : 0}};

  double start = now();
  clc_pack *pack;
  clc_vk_program *program;
  const clc_vk_kernel *kernel = NULL;
  check(clc_pack_open_file(argv[2], &pack, &error));
  check(clc_vk_program_create(context->device, pack, 0, &program, &error));
  if (takesAll) {
    prepareAll(program);
  } else {
    check(clc_vk_program_kernel(program, argv[3], &kernel, &error));
    check(clc_vk_prepare(kernel, &range, NULL, 0, &error));
  }
  double seconds = now() - start;

  clc_vk_pipeline_counts counts = clc_vk_program_pipeline_counts(program);
  const char *origin = counts.compiled ? "compiled" : counts.baked ? "baked" : "cached";
  if (kernel && strcmp(argv[1], "record") == 0)
    record(context, kernel, &range);
  else
    printf("%s %g %g %g\n", origin, seconds, secondsInPipelines + secondsInOtherCalls,
           secondsInPipelines);
  clc_vk_program_release(program);
  clc_pack_close(pack);
  clc_vk_context_release(context);
  return EXIT_SUCCESS;
}
