#include "Program.h"
#include "runtime/base/Text.h"
#include "runtime/format/Baked.h"

#include <stdio.h>
#include <stdlib.h>

enum { RecordHead = sizeof(Digest) + sizeof(uint64_t) };

DriverText clc_vk_identify_driver(const Gpu *gpu) {
  const VkPhysicalDeviceProperties *properties = &gpu->properties;
  Digest uuid;
  memcpy(uuid.bytes, properties->pipelineCacheUUID, sizeof uuid.bytes);
  DriverText driver;
  snprintf(driver.text, sizeof driver.text, "%x:%x %x %s %u-bit", properties->vendorID,
           properties->deviceID, properties->driverVersion, clc_spell_digest(uuid).digits,
           (unsigned)(8 * sizeof(void *)));
  return driver;
}

static void configure(Store *store, const char *folder, bool orDefault) {
  free(store->cache.folder);
  if (!clc_cache_configure(&store->cache, folder, orDefault) && store->cache.folder)
    clc_log(&store->log, "%s is no size, and is ignored", CLC_CACHE_SIZE_VARIABLE);
}

void clc_vk_open_store(clc_vk_program *program) {
  Digest driver = digestText((Digest){{0}}, clc_vk_identify_driver(&program->device->gpu).text);
  program->store.module = clc_digest(driver, program->module.words, program->module.wordCount * 4);
  configure(&program->store, NULL, false);
}

void clc_vk_close_store(Store *store) {
  free(store->cache.folder);
  free(store->baked.data);
  free(store->log);
}

void clc_vk_program_use_cache(clc_vk_program *program, const char *folder) {
  configure(&program->store, folder, true);
}

clc_vk_pipeline_counts clc_vk_program_pipeline_counts(const clc_vk_program *program) {
  clc_mutex_lock(program->mutex);
  clc_vk_pipeline_counts counts = program->store.counts;
  clc_mutex_unlock(program->mutex);
  return counts;
}

const char *clc_vk_program_log(clc_vk_program *program) {
  return program->store.log ? program->store.log : "";
}

//===-- Baked binaries --------------------------------------------------------------------===//

/// Room after the bytes, which the caller then counts. Null without the memory.
static unsigned char *reserve(Bytes *bytes, size_t size) {
  unsigned char *larger = size < CLC_MAX_CONTAINER_SIZE - bytes->size
                              ? realloc(bytes->data, bytes->size + size + 1)
                              : NULL;
  if (larger)
    bytes->data = larger;
  return larger ? larger + bytes->size : NULL;
}

void clc_vk_load_baked(clc_vk_program *program, const clc_pack *pack, uint32_t module,
                       uint32_t build) {
  Store *store = &program->store;
  DriverText driver = clc_vk_identify_driver(&program->device->gpu);
  bool hasOthers = false;
  for (uint32_t i = 0; i < clc_pack_binary_count(pack); ++i) {
    BakedEntry entry = clc_pack_binary(pack, i);
    if (entry.module != module || entry.build != build)
      continue;
    if (strcmp(entry.identity[DriverVersion], driver.text) != 0) {
      hasOthers = true;
      continue;
    }
    unsigned char *room = reserve(&store->baked, entry.size);
    clc_status status =
        room ? clc_pack_unpack_binary(pack, i, room, entry.size) : CLC_OUT_OF_MEMORY;
    if (status == CLC_OK)
      store->baked.size += entry.size;
    else
      clc_log(&store->log, "cannot use the baked binary: %s", clc_status_string(status));
  }
  if (hasOthers && !store->baked.data)
    clc_log(&store->log, "no baked binary is for this device and driver");
}

static Bytes findBaked(Bytes baked, Digest key) {
  while (baked.size >= RecordHead) {
    uint64_t size;
    memcpy(&size, baked.data + sizeof key, sizeof size);
    if (size > baked.size - RecordHead)
      break;
    if (memcmp(baked.data, key.bytes, sizeof key) == 0)
      return (Bytes){baked.data + RecordHead, (size_t)size};
    baked = (Bytes){baked.data + RecordHead + size, baked.size - RecordHead - (size_t)size};
  }
  return (Bytes){0};
}

static void addBaked(clc_vk_program *program, Digest key, Bytes code) {
  uint64_t size = code.size;
  clc_mutex_lock(program->mutex);
  unsigned char *room = reserve(&program->store.baked, RecordHead + code.size);
  if (room) {
    memcpy(room, key.bytes, sizeof key);
    memcpy(room + sizeof key, &size, sizeof size);
    memcpy(room + RecordHead, code.data, code.size);
    program->store.baked.size += RecordHead + code.size;
  }
  clc_mutex_unlock(program->mutex);
}

//===-- Pipelines -------------------------------------------------------------------------===//

typedef struct Attempt {
  clc_vk_program *program;
  const VkComputePipelineCreateInfo *info;
  Digest key;
  bool hasCompiled; ///< The driver had no use for the stored code, or there was none.
  char *log;
} Attempt;

static void keep(Attempt *attempt, VkPipelineCache cache, size_t size) {
  const clc_vk_device *device = attempt->program->device;
  const Store *store = &attempt->program->store;
  Bytes code = {malloc(size), size};
  if (code.data && device->calls.vkGetPipelineCacheData(device->handle, cache, &code.size,
                                                        code.data) == VK_SUCCESS) {
    if (device->isBaking)
      addBaked(attempt->program, attempt->key, code);
    else if (store->cache.folder)
      clc_cache_store(&store->cache, attempt->key, code, &attempt->log);
  }
  free(code.data);
}

static VkResult createFrom(Attempt *attempt, Bytes code, VkPipeline *pipeline) {
  const clc_vk_device *device = attempt->program->device;
  const DeviceCalls *calls = &device->calls;
  const Store *store = &attempt->program->store;
  VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, NULL, 0,
                                    code.size, code.data};
  VkPipelineCache cache;
  if (!(code.data || store->cache.folder || device->isBaking) ||
      calls->vkCreatePipelineCache(device->handle, &info, NULL, &cache) != VK_SUCCESS)
    cache = VK_NULL_HANDLE;
  if (code.data && !cache)
    return VK_ERROR_INITIALIZATION_FAILED;
  VkResult result =
      calls->vkCreateComputePipelines(device->handle, cache, 1, attempt->info, NULL, pipeline);

  size_t size = 0;
  if (cache && result == VK_SUCCESS)
    calls->vkGetPipelineCacheData(device->handle, cache, &size, NULL);
  attempt->hasCompiled = !code.data || size > code.size;
  // A driver that keeps no code gives only the header.
  if (attempt->hasCompiled && size > sizeof(VkPipelineCacheHeaderVersionOne))
    keep(attempt, cache, size);
  calls->vkDestroyPipelineCache(device->handle, cache, NULL);
  return result;
}

VkResult clc_vk_create_pipeline(clc_vk_program *program, const VkComputePipelineCreateInfo *info,
                                VkPipeline *pipeline) {
  Store *store = &program->store;
  const VkSpecializationInfo *constants = info->stage.pSpecializationInfo;
  Attempt attempt = {program, info,
                     clc_digest(digestText(store->module, info->stage.pName), constants->pData,
                                constants->dataSize)};
  Bytes baked = program->device->isBaking ? (Bytes){0} : findBaked(store->baked, attempt.key),
        cached = {0};
  if (!baked.data && store->cache.folder)
    clc_cache_load(&store->cache, attempt.key, &cached, &attempt.log);
  VkResult result = createFrom(&attempt, baked.data ? baked : cached, pipeline);
  if (result != VK_SUCCESS && (baked.data || cached.data)) {
    clc_log(&attempt.log, "the driver refused the stored code of kernel '%s'", info->stage.pName);
    result = createFrom(&attempt, (Bytes){0}, pipeline);
  }
  free(cached.data);

  clc_mutex_lock(program->mutex);
  if (result == VK_SUCCESS)
    ++*(attempt.hasCompiled ? &store->counts.compiled
        : baked.data        ? &store->counts.baked
                            : &store->counts.cached);
  if (attempt.log)
    clc_log(&store->log, "%.*s", (int)strlen(attempt.log) - 1, attempt.log);
  clc_mutex_unlock(program->mutex);
  free(attempt.log);
  return result;
}
