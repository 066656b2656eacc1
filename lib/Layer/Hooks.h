// The parts of the layer's table of calls. Programs.h has another.

#ifndef CLC_LAYER_HOOKS_H
#define CLC_LAYER_HOOKS_H

#include "Layer/Next.h"

namespace clc::layer {

/// The calls that create, build, compile and link programs.
void hookBuilds(cl_icd_dispatch &calls);
/// The calls that ask about programs and kernels.
void hookQueries(cl_icd_dispatch &calls);

} // namespace clc::layer

#endif
