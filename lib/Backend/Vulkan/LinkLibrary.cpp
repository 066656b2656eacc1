// Brings in the functions of Library/Library.cl that the module calls.

#include "Backend/Vulkan/Passes.h"

CLC_EMBED_LIBRARY(clcVulkanLibrary)

namespace clc::vulkan {

void linkLibrary(llvm::Module &module, const PassOptions &options) {
  linkBuiltins(module, clcVulkanLibrary(), options);
}

} // namespace clc::vulkan
