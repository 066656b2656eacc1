// From a module to the records of its kernels, arguments and constants.

#ifndef CLC_SPIRV_REFLECT_REFLECT_H
#define CLC_SPIRV_REFLECT_REFLECT_H

#include "Reflection/Description.h"
#include "SPIRV/Index.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

/// Gives an error, which says what the module is instead, for a shader.
Status checkIsForOpenCl(const Module &module, std::string_view file);

/// The part of `reflect` that holds for any API: all but the kernels.
Result<Reflection> reflectOutline(const Module &module, const Index &index,
                                  const DescriptionReader &descriptions, std::string_view file);

/// Reflects the module read from `file`, which need not be valid. The result has one ModuleInfo,
/// named after the file without its folder and extension. A shader is an error.
Result<Reflection> reflect(const Module &module, std::string_view file);

} // namespace clc::spirv

#endif
