#include "value.h"
#if __has_include(<extra.h>)
#define EXTRA 100
#else
#define EXTRA 0
#endif

kernel void k(global int *out) { *out = VALUE + EXTRA; }
