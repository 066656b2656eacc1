#include "step.h"

kernel void shift(global int *data) { *data += STEP + OFFSET; }
