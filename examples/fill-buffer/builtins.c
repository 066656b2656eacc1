#include "builtins.h"

#include "builtin_kernels.h"

#include <stdio.h>
#include <string.h>

bool loadBuiltins(Builtins *builtins, const char *path, cl_context context, cl_device_id device) {
  *builtins = (Builtins){.maxLaunchSize = (size_t)1 << 24};
  clc_error error;
  clc_status status = path ? clc_pack_open_file(path, &builtins->pack, &error)
                           : clc_pack_open_memory(builtin_kernels_data, builtin_kernels_size,
                                                  &builtins->pack, &error);
  if (status != CLC_OK) {
    fprintf(stderr, "error: %s\n", error.message);
    return false;
  }

  status = clc_program_create(builtins->pack, 0, &builtins->program);
  if (status == CLC_OK)
    status = clc_program_build(builtins->program, context, device, NULL);
  if (status == CLC_OK)
    status = clc_program_create_kernel(builtins->program, "fill_buffer", &builtins->fillBuffer);
  if (status != CLC_OK)
    fprintf(stderr, "error: cannot load fill_buffer: %s\n%s", clc_status_string(status),
            builtins->program ? clc_program_log(builtins->program) : "");
  return status == CLC_OK;
}

void releaseBuiltins(Builtins *builtins) {
  if (builtins->fillBuffer)
    clReleaseKernel(builtins->fillBuffer);
  clc_program_release(builtins->program);
  clc_pack_close(builtins->pack);
}

static cl_int launchFill(const Builtins *builtins, cl_command_queue queue, cl_mem buffer,
                         cl_ulong firstBlock, size_t blocks, cl_ulong begin, cl_ulong end,
                         cl_uchar4 pattern, cl_uint patternSize) {
  const struct {
    size_t size;
    const void *value;
  } arguments[] = {
      [builtin_kernels_fill_buffer_arg_blocks] = {sizeof(cl_mem), (void *)&buffer},
      [builtin_kernels_fill_buffer_arg_first_block] = {sizeof firstBlock, &firstBlock},
      [builtin_kernels_fill_buffer_arg_begin] = {sizeof begin, &begin},
      [builtin_kernels_fill_buffer_arg_end] = {sizeof end, &end},
      [builtin_kernels_fill_buffer_arg_pattern] = {sizeof pattern, &pattern},
      [builtin_kernels_fill_buffer_arg_pattern_size] = {sizeof patternSize, &patternSize}};

  cl_kernel kernel = builtins->fillBuffer;
  for (cl_uint i = 0; i < sizeof arguments / sizeof *arguments; ++i) {
    cl_int code = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
    if (code != CL_SUCCESS)
      return code;
  }
  size_t local[3];
  return clEnqueueNDRangeKernel(
      queue, kernel, 1, NULL, &blocks,
      clc_program_local_size(builtins->program, kernel, 1, &blocks, local), 0, NULL, NULL);
}

cl_int enqueueFill(const Builtins *builtins, cl_command_queue queue, cl_mem buffer,
                   const void *pattern, cl_uint patternSize, size_t offset, size_t size) {
  size_t capacity = 0;
  cl_int code = clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof capacity, &capacity, NULL);
  if (code != CL_SUCCESS)
    return code;
  if ((patternSize != 1 && patternSize != 2 && patternSize != 4) || offset > capacity ||
      size > capacity - offset)
    return CL_INVALID_VALUE;
  if (size == 0)
    return CL_SUCCESS;

  cl_uchar4 bytes = {{0}};
  memcpy(&bytes, pattern, patternSize);
  size_t block = offset / sizeof(cl_uchar16);
  size_t left = (offset + size - 1) / sizeof(cl_uchar16) + 1 - block;
  while (left > 0 && code == CL_SUCCESS) {
    size_t count = left < builtins->maxLaunchSize ? left : builtins->maxLaunchSize;
    code = launchFill(builtins, queue, buffer, block, count, offset, offset + size, bytes,
                      patternSize);
    block += count;
    left -= count;
  }
  return code;
}
