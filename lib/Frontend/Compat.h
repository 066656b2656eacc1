// Every difference between the versions of Clang, from 15 to 21.
// The functions are templates so that this header needs none of the heavy ones.

#ifndef CLC_FRONTEND_COMPAT_H
#define CLC_FRONTEND_COMPAT_H

#include <clang/AST/Expr.h>
#include <clang/Basic/FileEntry.h>
#include <llvm/Config/llvm-config.h>

#include <string>
#include <vector>

namespace clang {
class DeviceKernelAttr;
class OpenCLKernelAttr;
} // namespace clang

namespace clc::frontend::compat {

constexpr int llvmVersion = LLVM_VERSION_MAJOR;

using KernelAttr =
    std::conditional_t<llvmVersion >= 21, clang::DeviceKernelAttr, clang::OpenCLKernelAttr>;

inline void addVersionArguments(std::vector<std::string> &arguments) {
  // Translator 15 needs pointee types in the IR; later ones infer them.
  if (llvmVersion < 16)
    arguments.emplace_back("-no-opaque-pointers");
  // Otherwise a three-element vector is loaded as four and shuffled. From 20 the target decides.
  if (llvmVersion < 20)
    arguments.emplace_back("-fpreserve-vec3-type");
  arguments.emplace_back(llvmVersion < 20 ? "-fno-c++-static-destructors"
                                          : "-fc++-static-destructors=none");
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

/// What HeaderSearch wants to know of the file that holds an #include.
inline auto includerOf(clang::FileEntryRef file) {
#if LLVM_VERSION_MAJOR >= 18
  return std::pair(clang::OptionalFileEntryRef(file), file.getDir());
#else
  return std::pair(&file.getFileEntry(), &file.getDir().getDirEntry());
#endif
}

/// The characters of the literal itself. From 21 a constraint can be any constant expression.
template <typename Statement>
llvm::StringRef outputConstraint(const Statement &assembly, unsigned operand) {
#if LLVM_VERSION_MAJOR >= 21
  const auto *literal =
      llvm::dyn_cast<clang::StringLiteral>(assembly.getOutputConstraintExpr(operand));
  return literal ? literal->getString() : "";
#else
  return assembly.getOutputConstraint(operand);
#endif
}

} // namespace clc::frontend::compat

#endif
