// usage: fill-buffer-vulkan
// Fills parts of a buffer on the best Vulkan device, and compares each result with the CPU's.

#include "vulkan_kernels.h"

#include <clc-tools/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BufferSize = 5003, BlockSize = 16 };

typedef struct Filler {
  clc_vk_context *context;
  const clc_vk_kernel *kernel;
  clc_vk_buffer *buffer;
} Filler;

static clc_error error;

static void check(clc_status status) {
  if (status == CLC_OK)
    return;
  fprintf(stderr, "error: %s\n", error.message);
  exit(EXIT_FAILURE);
}

/// Repeats 1, 2 or 4 bytes of the pattern. Unlike vkCmdFillBuffer, it takes any offset and size.
static void fill(const Filler *filler, const unsigned char pattern[4], uint32_t patternSize,
                 uint64_t begin, uint64_t end) {
  VkDeviceAddress blocks = clc_vk_buffer_address(filler->buffer);
  uint64_t first = begin / BlockSize;
  const clc_vk_argument arguments[] = {
      [vulkan_kernels_fill_buffer_arg_blocks] = {sizeof blocks, &blocks},
      [vulkan_kernels_fill_buffer_arg_first_block] = {sizeof first, &first},
      [vulkan_kernels_fill_buffer_arg_begin] = {sizeof begin, &begin},
      [vulkan_kernels_fill_buffer_arg_end] = {sizeof end, &end},
      [vulkan_kernels_fill_buffer_arg_pattern] = {4, pattern},
      [vulkan_kernels_fill_buffer_arg_pattern_size] = {sizeof patternSize, &patternSize}};

  // Each local size needs a pipeline, and work-items past the end do nothing. So there is one size.
  size_t count = (size_t)((end + BlockSize - 1) / BlockSize - first);
  clc_vk_range range = {.dimensions = 1, .global = {(count + 63) / 64 * 64}, .local = {64}};
  check(clc_vk_context_launch(filler->context, filler->kernel, &range, arguments,
                              sizeof arguments / sizeof *arguments, &error));
}

/// The bytes around the range must stay as they were.
static bool fillMatches(const Filler *filler, uint32_t patternSize, size_t offset, size_t size) {
  static const unsigned char pattern[] = {0xa1, 0xb2, 0xc3, 0xd4};
  unsigned char expected[BufferSize], actual[BufferSize];
  memset(expected, 0x55, BufferSize);
  check(clc_vk_buffer_write(filler->buffer, 0, BufferSize, expected, &error));
  fill(filler, pattern, patternSize, offset, offset + size);
  check(clc_vk_buffer_read(filler->buffer, 0, BufferSize, actual, &error));

  for (size_t i = 0; i < size; ++i)
    expected[offset + i] = pattern[i % patternSize];
  bool matches = memcmp(expected, actual, BufferSize) == 0;
  if (!matches)
    fprintf(stderr, "error: wrong fill of %zu bytes at %zu with a pattern of %u\n", size, offset,
            (unsigned)patternSize);
  return matches;
}

static bool allFillsMatch(const Filler *filler) {
  static const size_t sizes[] = {0, 1, 3, 1024, BufferSize - 17};
  int fills = 0, right = 0;
  for (uint32_t patternSize = 1; patternSize <= 4; patternSize *= 2)
    for (size_t offset = 0; offset <= 17; ++offset)
      for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i, ++fills)
        right += fillMatches(filler, patternSize, offset, sizes[i]);
  printf("%d of %d fills equal the CPU's\n", right, fills);
  return right == fills;
}

int main(void) {
  Filler filler;
  check(clc_vk_context_create(NULL, &filler.context, &error));
  const clc_vk_device *device = clc_vk_context_device(filler.context);
  clc_pack *pack;
  clc_vk_program *program;
  check(clc_pack_open_memory(vulkan_kernels_data, vulkan_kernels_size, &pack, &error));
  check(clc_vk_program_create(device, pack, 0, &program, &error));
  check(clc_vk_program_kernel(program, "fill_buffer", &filler.kernel, &error));
  check(clc_vk_buffer_create(filler.context, BufferSize, &filler.buffer, &error));
  printf("took the build for %s on %s\n", clc_vk_program_built_for(program),
         clc_vk_device_name(device));

  bool succeeded = allFillsMatch(&filler);

  clc_vk_buffer_release(filler.buffer);
  clc_vk_program_release(program);
  clc_pack_close(pack);
  clc_vk_context_release(filler.context);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
