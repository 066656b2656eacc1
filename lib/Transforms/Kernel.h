// The test for a kernel in LLVM IR.

#ifndef CLC_TRANSFORMS_KERNEL_H
#define CLC_TRANSFORMS_KERNEL_H

#include <llvm/IR/Function.h>

namespace clc::transforms {

inline bool isKernel(const llvm::GlobalValue &symbol) {
  const auto *function = llvm::dyn_cast<llvm::Function>(&symbol);
  return function && function->getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

} // namespace clc::transforms

#endif
