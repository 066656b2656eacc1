// Declares the functions of Passes.def. Those that only the translator needs are in this folder.

#ifndef CLC_BACKEND_SPIRV_LEGALIZE_PASSES_H
#define CLC_BACKEND_SPIRV_LEGALIZE_PASSES_H

#include "Transforms/Passes.h"

namespace clc::transforms {

#define PASS(stage, name, function, Signature, reason) Signature function;
#include "Backend/SPIRV/Legalize/Passes.def"

} // namespace clc::transforms

#endif
