// Every difference between the versions of LLVM, from 15 to 21, that concerns the back ends.

#ifndef CLC_BACKEND_LIFT_COMPAT_H
#define CLC_BACKEND_LIFT_COMPAT_H

#include "Transforms/Compat.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Function.h>
#include <llvm/Support/CommandLine.h>

namespace clc::lift::compat {

/// The indices of an address, each with the bytes that one step of it stands for.
#if LLVM_VERSION_MAJOR >= 20
using ScaledIndices = llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4>;
#else
using ScaledIndices = llvm::MapVector<llvm::Value *, llvm::APInt>;
#endif

#if LLVM_VERSION_MAJOR >= 21
using TripleArgument = llvm::Triple;
#else
using TripleArgument = std::string;
#endif

/// No translator is involved here, so even LLVM 15 can do without pointee types.
template <typename Context>
void useOpaquePointers([[maybe_unused]] Context &context) {
  if constexpr (transforms::compat::hasTypedPointers)
    context.setOpaquePointers(true);
}

/// LLVM 15 repeats InstCombine until nothing changes. Later versions run it once.
inline void boundOptimizer() {
  if (LLVM_VERSION_MAJOR < 16)
    static_cast<llvm::cl::opt<unsigned> *>(
        llvm::cl::getRegisteredOptions().lookup("instcombine-max-iterations"))
        ->setValue(1);
}

/// Keeps a test of a float's bits from becoming a comparison, as it would from LLVM 17 on.
inline void leaveFlushingOpen(llvm::Function &function) {
  if (LLVM_VERSION_MAJOR >= 17)
    function.addFnAttr("denormal-fp-math", "dynamic,dynamic");
}

} // namespace clc::lift::compat

#endif
