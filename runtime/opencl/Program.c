// A program's constants and kernels. Build.c builds it, unless Reuse.c finds a binary.

#include "Program.h"

#include "Device.h"
#include "Options.h"
#include "runtime/base/Text.h"

#include <stdlib.h>
#include <string.h>

clc_status clc_program_create(const clc_pack *pack, uint32_t module, clc_program **program) {
  *program = NULL;
  clc_program created = {.pack = pack};
  clc_status status = clc_pack_module(pack, module, &created.module);
  if (status != CLC_OK)
    return status;
  *program = malloc(sizeof created);
  if (!*program)
    return CLC_OUT_OF_MEMORY;
  **program = created;
  return CLC_OK;
}

void clc_forget_build(clc_program *program) {
  if (program->handle)
    clReleaseProgram(program->handle);
  free(program->caching.cache.folder);
  free(program->log);
  program->caching = (Caching){0};
  program->origin = CLC_ORIGIN_NONE;
  program->binary = CLC_BINARY_NONE;
  program->handle = NULL;
  program->log = NULL;
}

void clc_program_release(clc_program *program) {
  if (!program)
    return;
  clc_forget_build(program);
  free(program->cacheFolder);
  free(program->settings);
  free(program);
}

clc_status clc_unpack_spirv(const clc_pack *pack, const Candidate *candidate, void **spirv) {
  *spirv = malloc(candidate->spirvSize + 1);
  clc_status status = *spirv ? clc_build_unpack_spirv(pack, candidate, *spirv) : CLC_OUT_OF_MEMORY;
  if (status != CLC_OK) {
    free(*spirv);
    *spirv = NULL;
  }
  return status;
}

clc_status clc_unpack_unit(const clc_pack *pack, const Candidate *candidate, uint32_t index,
                           clc_source *source, char **text) {
  *source = clc_build_source(pack, candidate, index);
  *text = calloc(source->size + 1, 1);
  clc_status status =
      *text ? clc_build_unpack_source(pack, candidate, index, *text) : CLC_OUT_OF_MEMORY;
  if (status != CLC_OK) {
    free(*text);
    *text = NULL;
  }
  return status;
}

char *clc_options_for_binary(const Build *build, const Candidate *candidate) {
  // The units of a linked program may differ in theirs. The module's hold for all.
  bool isOneUnit = candidate->form == SourceForm && candidate->sourceCount == 1;
  const char *unit =
      isOneUnit ? clc_build_source(build->program->pack, candidate, 0).options : NULL;
  return clc_stored_options(candidate, unit, &build->facts, build->options);
}

char *clc_join_options(const char *stored, const char *given) {
  return stored ? clc_format("%s%s%s", stored, *stored && *given ? " " : "", given) : NULL;
}

static clc_status setConstant(clc_program *program, const clc_constant *constant, size_t size,
                              const void *value) {
  if (size != constant->size)
    return CLC_INVALID_ARGUMENT;
  size_t slot = 0;
  while (slot < program->settingCount && program->settings[slot].id < constant->id)
    ++slot;
  if (slot == program->settingCount || program->settings[slot].id != constant->id) {
    Setting *grown = realloc(program->settings, (program->settingCount + 1) * sizeof *grown);
    if (!grown)
      return CLC_OUT_OF_MEMORY;
    memmove(grown + slot + 1, grown + slot, (program->settingCount - slot) * sizeof *grown);
    program->settings = grown;
    ++program->settingCount;
  }
  Setting *setting = &program->settings[slot];
  *setting = (Setting){.id = constant->id, .size = size};
  memcpy(&setting->value, value, size);
  setting->isDefault = bitsOf(setting) == constant->default_bits;
  return CLC_OK;
}

clc_status clc_program_set_constant(clc_program *program, const char *name, size_t size,
                                    const void *value) {
  clc_constant constant;
  clc_status status = clc_pack_find_constant(program->pack, program->module.index, name, &constant);
  return status == CLC_OK ? setConstant(program, &constant, size, value) : status;
}

clc_status clc_program_set_constant_by_id(clc_program *program, uint32_t id, size_t size,
                                          const void *value) {
  clc_constant constant;
  clc_status status =
      clc_pack_find_constant_by_id(program->pack, program->module.index, id, &constant);
  return status == CLC_OK ? setConstant(program, &constant, size, value) : status;
}

clc_status clc_program_offer_constant(clc_program *program, uint32_t id, size_t size,
                                      const void *value) {
  clc_status status = clc_program_set_constant_by_id(program, id, size, value);
  if (status != CLC_NOT_FOUND)
    return status;
  if (size != 1 && size != 2 && size != 4 && size != 8)
    return CLC_INVALID_ARGUMENT;
  return setConstant(program, &(clc_constant){.id = id, .size = (uint32_t)size}, size, value);
}

void clc_program_require_arguments(clc_program *program) { program->checksArguments = true; }

void clc_program_require_origin(clc_program *program, clc_origin origin) {
  program->requiredOrigin = origin;
}

clc_status clc_program_use_cache(clc_program *program, const char *folder) {
  char *copy = folder ? clc_format("%s", folder) : NULL;
  if (folder && !copy)
    return CLC_OUT_OF_MEMORY;
  free(program->cacheFolder);
  program->cacheFolder = copy;
  program->wantsCache = true;
  return CLC_OK;
}

clc_binary clc_program_binary(const clc_program *program) { return program->binary; }

clc_origin clc_program_origin(const clc_program *program) { return program->origin; }

const char *clc_program_built_for(const clc_program *program) {
  return program->handle && *program->chosen.device ? program->chosen.device : NULL;
}

const char *clc_program_log(const clc_program *program) { return program->log ? program->log : ""; }

cl_program clc_program_handle(const clc_program *program) { return program->handle; }

bool clc_program_has_kernel(const clc_program *program, const char *name) {
  clc_kernel info;
  if (!program->handle)
    return false;
  if (clc_pack_find_kernel(program->pack, name, program->module.name, &info) == CLC_OK &&
      clc_build_has_kernel(program->pack, &program->chosen, info.ordinal))
    return true;
  // In source, the device's macros may add a kernel.
  cl_kernel kernel = NULL;
  if (program->chosen.form != SourceForm ||
      clc_program_create_kernel(program, name, &kernel) != CLC_OK)
    return false;
  clReleaseKernel(kernel);
  return true;
}

clc_status clc_program_create_kernel(const clc_program *program, const char *name,
                                     cl_kernel *kernel) {
  if (!program->handle)
    return CLC_INVALID_ARGUMENT;
  // The driver is asked, not the tables: source may have kernels for this device alone.
  cl_int code = CL_SUCCESS;
  cl_kernel created = clCreateKernel(program->handle, name, &code);
  if (code != CL_SUCCESS)
    return code == CL_INVALID_KERNEL_NAME ? CLC_NOT_FOUND : CLC_OPENCL_ERROR;
  *kernel = created;
  return CLC_OK;
}

clc_status clc_program_create_kernel_by_ordinal(const clc_program *program, uint32_t ordinal,
                                                cl_kernel *kernel) {
  clc_kernel info;
  clc_status status = clc_pack_kernel(program->pack, ordinal, &info);
  if (status != CLC_OK)
    return status;
  if (info.module != program->module.index)
    return CLC_NOT_FOUND;
  return clc_program_create_kernel(program, info.name, kernel);
}

static bool findKernelInfo(const clc_program *program, cl_kernel kernel, clc_kernel *info) {
  size_t size = 0;
  if (clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size) != CL_SUCCESS)
    return false;
  char *name = calloc(size + 1, 1);
  bool found = name &&
               clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL) == CL_SUCCESS &&
               clc_pack_find_kernel(program->pack, name, program->module.name, info) == CLC_OK;
  free(name);
  return found;
}

/// The tables have the attributes of the generic build.
static void takeOwnShape(const clc_program *program, clc_kernel *info) {
  for (uint32_t i = 0; i < program->chosen.shapeCount; ++i) {
    BuildShape shape = clc_build_shape(program->pack, &program->chosen, i);
    if (strcmp(shape.kernel, info->name) != 0)
      continue;
    info->has_reqd_work_group_size = shape.reqdWorkGroupSize[0] != 0;
    info->has_work_group_size_hint = shape.workGroupSizeHint[0] != 0;
    memcpy(info->reqd_work_group_size, shape.reqdWorkGroupSize, sizeof shape.reqdWorkGroupSize);
    memcpy(info->work_group_size_hint, shape.workGroupSizeHint, sizeof shape.workGroupSizeHint);
  }
}

static bool hintFits(cl_device_id device, cl_kernel kernel, const uint32_t hint[3],
                     cl_uint dimensions, const size_t *global) {
  size_t room = 0, size = 0;
  size_t *largest = clc_device_property(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);
  bool fits = largest && dimensions <= 3 && dimensions <= size / sizeof *largest &&
              clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof room,
                                       &room, NULL) == CL_SUCCESS;
  for (cl_uint i = 0; i < dimensions && fits; ++i) {
    fits = hint[i] > 0 && hint[i] <= largest[i] && hint[i] <= room && global[i] % hint[i] == 0;
    if (fits)
      room /= hint[i];
  }
  free(largest);
  return fits;
}

static const size_t *widen(const uint32_t size[3], size_t local[3]) {
  for (int i = 0; i < 3; ++i)
    local[i] = size[i];
  return local;
}

const size_t *clc_program_local_size(const clc_program *program, cl_kernel kernel,
                                     cl_uint dimensions, const size_t *global, size_t local[3]) {
  // In source, the required size may depend on the device's macros, so the driver knows best.
  if (clGetKernelWorkGroupInfo(kernel, program->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                               3 * sizeof *local, local, NULL) == CL_SUCCESS &&
      local[0] != 0)
    return local;

  clc_kernel info;
  if (!program->handle || !findKernelInfo(program, kernel, &info))
    return NULL;
  takeOwnShape(program, &info);
  if (info.has_reqd_work_group_size && program->chosen.form != SourceForm)
    return widen(info.reqd_work_group_size, local);
  if (info.has_work_group_size_hint &&
      hintFits(program->device, kernel, info.work_group_size_hint, dimensions, global))
    return widen(info.work_group_size_hint, local);
  return NULL;
}
