// The records of a module's kernels.

#ifndef CLC_SPIRV_REFLECT_KERNELS_H
#define CLC_SPIRV_REFLECT_KERNELS_H

#include "Reflection/Description.h"
#include "SPIRV/Index.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

/// In the order of the entry points, each of which must name a function of the module.
Result<std::vector<KernelInfo>> reflectKernels(const Module &module, const Index &index,
                                               const DescriptionReader &descriptions,
                                               std::string_view file);

} // namespace clc::spirv

#endif
