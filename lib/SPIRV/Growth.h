// Refuses in linear time what would take the validator or a back end quadratic time.

#ifndef CLC_SPIRV_GROWTH_H
#define CLC_SPIRV_GROWTH_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

Status checkKernelCount(std::string_view file, std::size_t kernels);

/// The limits of every module that we write.
Status checkGrowth(std::string_view file, const Module &module);

/// The lower ones of a back end.
Status checkGrowthForBackEnd(std::string_view file, const Module &module);

/// For a caller who can count sooner. `function` is its symbol, or empty.
Status checkBlockCount(std::string_view file, std::string_view function, std::size_t blocks,
                       bool isForBackEnd);

} // namespace clc::spirv

#endif
