// The calls of whatever lies below this layer: another layer, or the driver. Next.cpp defines the
// OpenCL functions to go there, for the layer's own code and the runtime inside it.

#ifndef CLC_LAYER_NEXT_H
#define CLC_LAYER_NEXT_H

#include "layer/keys/Calls.h"

#include <CL/cl_icd.h>

namespace clc::layer {

extern cl_icd_dispatch next;

} // namespace clc::layer

#endif
