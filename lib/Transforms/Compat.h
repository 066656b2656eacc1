// Every difference between the versions of LLVM, from 15 to 21. The functions are templates so that
// this header needs none of the heavy ones.

#ifndef CLC_TRANSFORMS_COMPAT_H
#define CLC_TRANSFORMS_COMPAT_H

#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Attributes.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Intrinsics.h>

#if LLVM_VERSION_MAJOR >= 17
#include <llvm/TargetParser/Triple.h>
#else
#include <llvm/ADT/Triple.h>
#endif

namespace clc::transforms::compat {

constexpr int llvmVersion = LLVM_VERSION_MAJOR;

/// Translator 15 needs pointee types in the IR; later ones infer them.
constexpr bool hasTypedPointers = llvmVersion < 16;

#if LLVM_VERSION_MAJOR >= 16
constexpr llvm::Intrinsic::ID roundingModeQuery = llvm::Intrinsic::get_rounding;
#else
constexpr llvm::Intrinsic::ID roundingModeQuery = llvm::Intrinsic::flt_rounds;
#endif

template <typename Context>
void choosePointerKind([[maybe_unused]] Context &context) {
  if constexpr (hasTypedPointers)
    context.setOpaquePointers(false);
}

template <typename Type>
llvm::PointerType *pointerTo(Type *pointee, unsigned space) {
  if constexpr (hasTypedPointers)
    return llvm::PointerType::get(pointee, space);
  else
    return llvm::PointerType::get(pointee->getContext(), space);
}

/// The name of an image, sampler or other handle type, such as "opencl.sampler_t" or
/// "spirv.Sampler"; empty for other types.
template <typename Type>
llvm::StringRef handleTypeName(const Type &type) {
  if constexpr (hasTypedPointers) {
    const Type *pointee = type.isPointerTy() ? type.getNonOpaquePointerElementType() : nullptr;
    return pointee && pointee->isStructTy() && !pointee->isSized() ? pointee->getStructName() : "";
  } else {
    return type.isTargetExtTy() ? type.getTargetExtName() : "";
  }
}

/// Of a function or a call.
template <typename Callable>
void forgetMemoryEffects(Callable &callable) {
#if LLVM_VERSION_MAJOR >= 16
  callable.removeFnAttr(llvm::Attribute::Memory);
#else
  callable.removeFnAttr(llvm::Attribute::ReadNone);
#endif
}

template <typename Pass>
Pass makeSroaPass() {
  // From 16 the constructor takes SROAOptions, whose first value lets it change the CFG.
  if constexpr (llvmVersion >= 16)
    return Pass({});
  else
    return Pass();
}

/// From 19 debug information is kept in records, which the translator does not read.
template <typename Module>
void useDebugIntrinsics(Module &module) {
  if constexpr (llvmVersion >= 19)
    module.convertFromNewDbgValues();
}

} // namespace clc::transforms::compat

#endif
