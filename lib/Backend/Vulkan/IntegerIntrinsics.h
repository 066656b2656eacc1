// LLVM's intrinsics on integers of any width, as plain arithmetic.

#ifndef CLC_BACKEND_VULKAN_INTEGERINTRINSICS_H
#define CLC_BACKEND_VULKAN_INTEGERINTRINSICS_H

#include "Backend/Vulkan/Conventions.h"

#include <llvm/IR/IntrinsicInst.h>

namespace clc::vulkan {

/// For a call on scalars. The result may call other intrinsics; it is null for an unknown one.
llvm::Value *expandIntegerIntrinsic(Builder &builder, llvm::IntrinsicInst &call);

} // namespace clc::vulkan

#endif
