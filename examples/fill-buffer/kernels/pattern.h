#ifndef PATTERN_H
#define PATTERN_H

// The first `size` bytes of `pattern` repeat without end. Returns the four at `position`.
uchar4 pattern_at(uchar4 pattern, uint size, ulong position);

#endif
