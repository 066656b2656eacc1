#include "pattern.h"

// A work-item owns one aligned block of 16 bytes, and fills what of it lies in [begin, end).
__attribute__((work_group_size_hint(64, 1, 1)))
kernel void fill_buffer(global uchar16 *blocks, ulong first_block, ulong begin, ulong end,
                        uchar4 pattern, uint pattern_size) {
  ulong block = first_block + get_global_id(0);
  ulong start = block * sizeof *blocks;
  ulong stop = start + sizeof *blocks;

  if (begin <= start && stop <= end) {
    uchar4 word = pattern_at(pattern, pattern_size, start - begin);
    blocks[block] = (uchar16)(word, word, word, word);
    return;
  }
  global uchar *bytes = (global uchar *)blocks;
  for (ulong i = max(start, begin); i < min(stop, end); ++i)
    bytes[i] = pattern_at(pattern, pattern_size, i - begin).x;
}
