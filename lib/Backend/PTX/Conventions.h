// What the reader leaves in the IR for the passes and the writer, and what they share.

#ifndef CLC_BACKEND_PTX_CONVENTIONS_H
#define CLC_BACKEND_PTX_CONVENTIONS_H

#include <llvm/IR/IRBuilder.h>

namespace clc::ptx {

/// As NVPTX numbers them. Private memory is reached through generic pointers.
enum AddressSpace : unsigned { GenericSpace = 0, GlobalSpace = 1, SharedSpace = 3, ConstSpace = 4 };

/// Starts the names of the functions of Library/Library.cl.
constexpr llvm::StringLiteral libraryPrefix = "__clc_ptx_";
/// Starts the names of the module's own functions and variables, which tell nothing of the source.
constexpr llvm::StringLiteral programPrefix = "__clc_id";
/// OpenCL's printf, with a format in constant memory.
constexpr llvm::StringLiteral printfName = "clc.printf";

/// On a kernel's parameter: how PTX declares it, such as ".texref" or ".u64 .ptr .const .align 4".
constexpr llvm::StringLiteral declarationAttribute = "ptx-declaration";
/// On a kernel: the directives between its parameters and its body.
constexpr llvm::StringLiteral directivesAttribute = "ptx-directives";
/// On a function that no kernel with ContractionOff reaches: any multiply may fuse with an add.
constexpr llvm::StringLiteral contractionAttribute = "ptx-may-fuse";
/// Named metadata: one node with a string for each build option.
constexpr llvm::StringLiteral optionsMetadata = "ptx.options";

/// What the build options allow.
struct MathOptions {
  explicit MathOptions(const llvm::Module &module);

  bool isRelaxed;
  bool flushesDenormals;
  bool ignoresSignedZeros;
  bool roundsDivisionCorrectly;
};

inline bool isKernel(const llvm::Function &function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

/// The value of its declarationAttribute.
llvm::StringRef declarationOf(const llvm::Argument &argument);
/// What a kernel's parameters take, with their padding.
std::uint64_t argumentBytes(const llvm::Function &kernel);

/// Calls the library's function `name`.
llvm::CallInst *callLibrary(llvm::IRBuilder<> &builder, const llvm::Twine &name, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments = {});

enum class Effects { None, Some };

/// Adds PTX as it stands. $0 and so on are the result, or its members, and then the operands.
llvm::CallInst *callAssembly(llvm::IRBuilder<> &builder, const llvm::Twine &text,
                             llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands = {},
                             Effects effects = Effects::None);

constexpr llvm::StringLiteral handlePrefix = "mov.u64 $0, /* handle */ ";

/// The image or sampler of that name, as a number.
inline llvm::CallInst *loadHandle(llvm::IRBuilder<> &builder, const llvm::Twine &name) {
  return callAssembly(builder, handlePrefix + name + ";", builder.getInt64Ty());
}

/// Tells the optimiser that a call of assembly only computes its result.
void markPure(llvm::CallInst &call);

} // namespace clc::ptx

#endif
