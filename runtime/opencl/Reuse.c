#include "Reuse.h"

#include "Device.h"
#include "DriverBinary.h"
#include "DriverIdentity.h"
#include "Includes.h"
#include "Loaders.h"
#include "Options.h"
#include "runtime/base/Text.h"
#include "runtime/choice/Choice.h"
#include "runtime/format/Baked.h"

#include <stdlib.h>

static cl_program load(const Build *build, Bytes binary, const char *storedOptions, cl_int *code) {
  char *options = clc_join_options(storedOptions, build->options);
  *code = CL_OUT_OF_HOST_MEMORY;
  cl_program handle =
      options ? clc_load_binary(build->context, build->device, binary, options, code) : NULL;
  if (*code == CL_INVALID_BUILD_OPTIONS && clc_drop_vendor_options(options))
    handle = clc_load_binary(build->context, build->device, binary, options, code);
  free(options);
  return handle;
}

/// Gives the program its handle, unless the driver refuses. Frees the binary.
static bool adopt(const Build *build, Bytes binary, const char *storedOptions,
                  const Candidate *candidate, clc_binary kind) {
  clc_program *program = build->program;
  const char *name = kind == CLC_BINARY_BAKED ? "baked" : "cached";
  cl_int code;
  program->handle = load(build, binary, storedOptions, &code);
  free(binary.data);
  if (!program->handle) {
    clc_log(&program->log, "cannot use the %s binary: the driver refused it with error %d", name,
            (int)code);
    return false;
  }
  program->chosen = *candidate;
  program->binary = kind;
  clc_log(&program->log, "using the %s binary", name);
  return true;
}

//===-- Baked binaries --------------------------------------------------------------------===//

static Candidate candidateOf(const clc_pack *pack, const BakedEntry *entry) {
  return clc_pack_build(pack, entry->module, entry->build, entry->isFromSource);
}

/// Both lists are ordered by id.
static bool hasSameSettings(const clc_program *program, uint32_t index, const BakedEntry *entry) {
  Candidate candidate = candidateOf(program->pack, entry);
  uint32_t matched = 0;
  for (size_t i = 0; i < program->settingCount; ++i) {
    const Setting *setting = &program->settings[i];
    if (!changesBuild(setting, &candidate))
      continue;
    if (matched == entry->settingCount)
      return false;
    BakedSetting baked = clc_pack_binary_setting(program->pack, index, matched++);
    if (baked.id != setting->id || baked.bits != bitsOf(setting))
      return false;
  }
  return matched == entry->settingCount;
}

static bool adoptBaked(const Build *build, uint32_t index, const BakedEntry *entry) {
  clc_program *program = build->program;
  Bytes binary = {malloc(entry->size + 1), entry->size};
  clc_status status = binary.data
                          ? clc_pack_unpack_binary(program->pack, index, binary.data, binary.size)
                          : CLC_OUT_OF_MEMORY;
  Candidate candidate = candidateOf(program->pack, entry);
  if (status == CLC_OK)
    return adopt(build, binary, entry->storedOptions, &candidate, CLC_BINARY_BAKED);
  clc_log(&program->log, "cannot use the baked binary: %s", clc_status_string(status));
  free(binary.data);
  return false;
}

static bool reuseBaked(const Build *build, const DeviceIdentity *identity) {
  clc_program *program = build->program;
  bool hasAny = false, hasForDevice = false;
  for (uint32_t i = 0; i < clc_pack_binary_count(program->pack); ++i) {
    BakedEntry entry = clc_pack_binary(program->pack, i);
    if (entry.module != program->module.index)
      continue;
    hasAny = true;
    if (!clc_is_baked_for(&entry, identity))
      continue;
    hasForDevice = true;
    Candidate candidate = candidateOf(program->pack, &entry);
    if (clc_allows(program, &candidate) && strcmp(entry.options, build->options) == 0 &&
        hasSameSettings(program, i, &entry) &&
        !(program->checksArguments && strstr(entry.storedOptions, CLC_OTHER_ARGUMENTS_OPTION)))
      return adoptBaked(build, i, &entry);
  }
  if (hasAny)
    clc_log(&program->log, "no baked binary is for %s",
            hasForDevice ? "these options, constants and origin" : "this device and driver");
  return false;
}

clc_origin clc_baked_origin(const clc_pack *pack, uint32_t module, cl_device_id device) {
  uint32_t count = clc_pack_binary_count(pack);
  if (count == 0)
    return CLC_ORIGIN_NONE;
  clc_origin origin = CLC_ORIGIN_NONE;
  DeviceIdentity identity;
  if (clc_identify_device(device, &identity))
    for (uint32_t i = 0; i < count && origin == CLC_ORIGIN_NONE; ++i) {
      BakedEntry entry = clc_pack_binary(pack, i);
      Candidate candidate = candidateOf(pack, &entry);
      if (entry.module == module && clc_is_baked_for(&entry, &identity))
        origin = originOf(&candidate);
    }
  clc_free_identity(&identity);
  return origin;
}

//===-- The keys of cached binaries -------------------------------------------------------===//

static Digest addSettings(Digest key, const clc_program *program, const Candidate *candidate) {
  for (size_t i = 0; i < program->settingCount; ++i) {
    const Setting *setting = &program->settings[i];
    uint64_t idAndBits[] = {setting->id, bitsOf(setting)};
    if (changesBuild(setting, candidate))
      key = clc_digest(key, idAndBits, sizeof idAndBits);
  }
  return key;
}

static bool addSpirv(const clc_pack *pack, const Candidate *candidate, Digest *key) {
  void *spirv;
  if (clc_unpack_spirv(pack, candidate, &spirv) != CLC_OK)
    return false;
  *key = clc_digest(*key, spirv, candidate->spirvSize);
  free(spirv);
  return true;
}

/// Steps through the candidates that a build would try. Each key goes on from the one before, so a
/// binary never answers a build that has a better candidate than its own had.
typedef struct Keys {
  uint32_t position;
  Candidate candidate;
  Digest key;
  clc_error reason; ///< Why no key can cover the next candidate.
} Keys;

/// Embedding leaves an #include to the driver if it did not find the header.
static bool addSources(const Build *build, Keys *keys) {
  bool isCovered = true;
  for (uint32_t i = 0; i < keys->candidate.sourceCount && isCovered; ++i) {
    clc_source source;
    char *text;
    if (clc_unpack_unit(build->program->pack, &keys->candidate, i, &source, &text) != CLC_OK)
      return false;
    keys->key = clc_digest(digestText(keys->key, source.options), text, source.size);
    char *options = clc_join_options(source.options, build->options);
    isCovered = options && clc_digest_includes(&(SourceText){"", text, source.size},
                                               keys->candidate.form == SourceForm, options,
                                               &keys->key, &keys->reason);
    free(options);
    free(text);
  }
  return isCovered;
}

static Keys firstKeys(const Build *build) {
  return (Keys){.key = digestText(build->program->caching.driver, build->options)};
}

/// False after the last, and at one that no key can cover.
static bool nextKey(const Build *build, Keys *keys) {
  const clc_program *program = build->program;
  Candidate *candidate = &keys->candidate;
  do {
    if (!clc_next_candidate(program->pack, program->module.index, &build->facts, &keys->position,
                            candidate))
      return false;
  } while (!clc_allows(program, candidate) ||
           clc_check_candidate(program->pack, candidate, &build->facts, NULL) != CLC_OK);

  Digest key = clc_digest(keys->key, &candidate->form, sizeof candidate->form);
  key = digestText(digestText(key, candidate->buildOptions), candidate->conditionalOptions);
  if (candidate->form == SourceForm && program->checksArguments)
    key = digestText(key, "checked");
  keys->key = addSettings(key, program, candidate);
  if (candidate->form != SpirvForm)
    return addSources(build, keys);
  return addSpirv(program->pack, candidate, &keys->key) &&
         clc_digest_includes(NULL, 0, build->options, &keys->key, &keys->reason);
}

//===-- Cached binaries -------------------------------------------------------------------===//

static bool adoptCached(const Build *build, const Keys *keys) {
  clc_program *program = build->program;
  const BinaryCache *cache = &program->caching.cache;
  Bytes binary;
  if (!clc_cache_load(cache, keys->key, &binary, &program->log))
    return false;
  char *options = clc_options_for_binary(build, &keys->candidate);
  bool isAdopted = adopt(build, binary, options, &keys->candidate, CLC_BINARY_CACHED);
  free(options);
  if (!isAdopted)
    clc_cache_remove(cache, keys->key);
  return isAdopted;
}

static bool reuseCached(const Build *build, const DeviceIdentity *identity) {
  Caching *caching = &build->program->caching;
  caching->knowsDriver = true;
  caching->driver = clc_digest_identity(identity);
  Keys keys = firstKeys(build);
  while (nextKey(build, &keys))
    if (adoptCached(build, &keys))
      return true;
  caching->lastKey = keys.key;
  return false;
}

/// Sets the key of the build that was made, or says in the log why it has none.
static bool findKeyOfChosen(const Build *build) {
  clc_program *program = build->program;
  bool isFound = false;
  Keys keys = firstKeys(build);
  while (nextKey(build, &keys))
    if (keys.candidate.number == program->chosen.number &&
        keys.candidate.form == program->chosen.form) {
      program->caching.key = keys.key;
      isFound = true;
    }
  bool isSteady = isSameDigest(keys.key, program->caching.lastKey);
  if (!isFound || !isSteady)
    clc_log(&program->log, "cannot store the binary: %s",
            isFound ? "a header changed during the build" : keys.reason.message);
  return isFound && isSteady;
}

bool clc_reuse_binary(const Build *build) {
  clc_program *program = build->program;
  BinaryCache *cache = &program->caching.cache;
  if (!clc_cache_configure(cache, program->cacheFolder, program->wantsCache) && cache->folder)
    clc_log(&program->log, "%s is no size, and is ignored", CLC_CACHE_SIZE_VARIABLE);
  if (cache->folder && clc_is_pocl(build->device)) {
    clc_log(&program->log, "leaving the next start to PoCL's own cache");
    free(cache->folder);
    cache->folder = NULL;
  }
  if (!cache->folder && clc_pack_binary_count(program->pack) == 0)
    return false;

  DeviceIdentity identity;
  bool isKnown = clc_identify_device(build->device, &identity);
  bool isReused =
      isKnown && (reuseBaked(build, &identity) || (cache->folder && reuseCached(build, &identity)));
  clc_free_identity(&identity);
  return isReused;
}

clc_status clc_program_save_binary(clc_program *program) {
  Caching *caching = &program->caching;
  if (!program->handle)
    return CLC_INVALID_ARGUMENT;
  if (!caching->isWanted)
    return CLC_OK;

  Bytes binary;
  cl_int code = clc_fetch_binary(program->handle, program->device, &binary);
  if (code != CL_SUCCESS) {
    clc_log(&program->log, "cannot store the binary: the driver gave error %d for it", (int)code);
    return CLC_OPENCL_ERROR;
  }
  Digest key = caching->key;
  Digest content = clc_digest(key, binary.data, binary.size);
  bool isStored = isSameDigest(content, caching->stored);
  if (!isStored && clc_cache_store(&caching->cache, key, binary, &program->log)) {
    clc_log(&program->log, "stored the binary in %s", caching->cache.folder);
    caching->stored = content;
    isStored = true;
  }
  free(binary.data);
  return isStored ? CLC_OK : CLC_IO_ERROR;
}

void clc_keep_binary(const Build *build) {
  clc_program *program = build->program;
  Caching *caching = &program->caching;
  if (!caching->cache.folder)
    return;
  if (!caching->knowsDriver) {
    clc_log(&program->log, "cannot store the binary: the driver does not say what it is");
    return;
  }
  caching->isWanted = findKeyOfChosen(build) && clc_cache_prepare(&caching->cache, &program->log);
  clc_program_save_binary(program);
}
