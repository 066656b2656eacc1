// Declares the functions of Passes.def.

#ifndef CLC_BACKEND_VULKAN_PASSES_H
#define CLC_BACKEND_VULKAN_PASSES_H

#include "Backend/Lift/Passes.h"
#include "Backend/Vulkan/Conventions.h"

namespace clc::vulkan {

#define SHARED_PASS(name, function, reason)
#define PASS(name, function, Signature, reason) Signature function;
#include "Backend/Vulkan/Passes.def"

/// These take IR with opaque pointers.
std::span<const transforms::Pass> allPasses();

/// Inlines what is marked alwaysinline, and tidies the flow of control. Leaves no switch.
void inlineAndTidy(llvm::Module &module);
/// Makes no instruction of a new kind or type.
void removeRedundancy(llvm::Module &module);

} // namespace clc::vulkan

#endif
