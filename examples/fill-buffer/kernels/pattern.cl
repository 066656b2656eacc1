#include "pattern.h"

uchar4 pattern_at(uchar4 pattern, uint size, ulong position) {
  uchar4 positions = (uchar4)(0, 1, 2, 3) + (uchar)position;
  return shuffle(pattern, positions & (uchar)(size - 1));
}
