#include "multiply.h"

kernel void scale(global int *data) { *data = multiply(*data, FACTOR); }
