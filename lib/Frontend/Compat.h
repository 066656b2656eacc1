// Every difference between the versions of Clang, LLVM and the translator, from 15 to 21.
// The functions are templates so that this header needs none of the heavy ones.

#ifndef CLC_FRONTEND_COMPAT_H
#define CLC_FRONTEND_COMPAT_H

#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR >= 17
#include <llvm/TargetParser/Triple.h>
#else
#include <llvm/ADT/Triple.h>
#endif

#include <string>
#include <vector>

namespace clc::frontend::compat {

constexpr int llvmVersion = LLVM_VERSION_MAJOR;

/// Translator 15 needs pointee types in the IR; later ones infer them.
constexpr bool hasTypedPointers = llvmVersion < 16;

inline void addVersionArguments(std::vector<std::string> &arguments) {
  if (hasTypedPointers)
    arguments.emplace_back("-no-opaque-pointers");
  // Otherwise a three-element vector is loaded as four and shuffled. From 20 the target decides.
  if (llvmVersion < 20)
    arguments.emplace_back("-fpreserve-vec3-type");
}

template <typename Context>
void choosePointerKind([[maybe_unused]] Context &context) {
  if constexpr (hasTypedPointers)
    context.setOpaquePointers(false);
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

/// DiagnosticOptions go by reference from 21, and by pointer before.
template <typename Options>
decltype(auto) passOptions(Options &options) {
  if constexpr (llvmVersion >= 21)
    return options;
  else
    return &options;
}

/// DiagnosticOptions to hand to a DiagnosticsEngine, which owns them before 21.
template <typename Options>
decltype(auto) defaultOptions(Options &storage) {
  if constexpr (llvmVersion >= 21)
    return storage;
  else
    return new Options(storage);
}

template <typename Instance, typename FileSystem, typename Consumer>
void createDiagnostics(Instance &compiler, FileSystem &files, Consumer *consumer) {
  if constexpr (llvmVersion >= 20)
    compiler.createDiagnostics(files, consumer);
  else
    compiler.createDiagnostics(consumer);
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

} // namespace clc::frontend::compat

#endif
