// From IR that has been through all passes to a valid module for Vulkan.

#ifndef CLC_BACKEND_VULKAN_WRITE_WRITE_H
#define CLC_BACKEND_VULKAN_WRITE_WRITE_H

#include "Backend/Vulkan/Target.h"

namespace clc::vulkan {

/// An error says what a kernel needs and the device lacks.
Result<std::string> write(llvm::Module &module, const Target &target, const Reflection &reflection);

} // namespace clc::vulkan

#endif
