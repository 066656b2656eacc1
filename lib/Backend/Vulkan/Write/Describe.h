// The module's interface in NonSemantic.ClspvReflection.

#ifndef CLC_BACKEND_VULKAN_WRITE_DESCRIBE_H
#define CLC_BACKEND_VULKAN_WRITE_DESCRIBE_H

#include "Backend/Vulkan/Write/Interface.h"

namespace clc::vulkan {

/// The instructions name the kernels, so they must stand after all functions.
spirv::Instructions describeInterface(const llvm::Module &module, const Interface &interface,
                                      const llvm::DenseMap<const llvm::Function *, Id> &functionIds,
                                      Output &output);

} // namespace clc::vulkan

#endif
