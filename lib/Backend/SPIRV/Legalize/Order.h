// The passes from Clang's IR to what the translator takes, in the order of Passes.def.

#ifndef CLC_BACKEND_SPIRV_LEGALIZE_ORDER_H
#define CLC_BACKEND_SPIRV_LEGALIZE_ORDER_H

#include "Transforms/PassTable.h"

namespace clc::transforms {

std::span<const Pass> allPasses();

} // namespace clc::transforms

#endif
