// Refuses in linear time what would take the validator or a back end quadratic time.

#ifndef CLC_SPIRV_GROWTH_H
#define CLC_SPIRV_GROWTH_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

Status checkKernelCount(std::string_view file, std::size_t kernels);

/// The limits of every module that we write.
Status checkGrowth(std::string_view file, const Module &module);

/// The lower ones of a back end. `form` names what that makes.
Status checkGrowthForBackEnd(std::string_view file, const Module &module, std::string_view form);

} // namespace clc::spirv

#endif
