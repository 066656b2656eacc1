#include "layouts.h"

kernel void shapes(Vectors vectors, Packed packed, Aligned aligned, Choice choice, Nested nested,
                   global Node *node, float3 point, char3 small) {}
