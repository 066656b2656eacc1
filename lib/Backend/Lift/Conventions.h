// What the reader leaves in the IR for every back end.

#ifndef CLC_BACKEND_LIFT_CONVENTIONS_H
#define CLC_BACKEND_LIFT_CONVENTIONS_H

#include <llvm/IR/IRBuilder.h>

namespace clc::lift {

using Builder = llvm::IRBuilder<>;

/// As libclc and NVPTX number them. Private memory is reached through generic pointers, until the
/// optimiser of LLVM 20 or later casts them to StackSpace.
enum AddressSpace : unsigned {
  GenericSpace = 0,
  GlobalSpace = 1,
  SharedSpace = 3,
  ConstSpace = 4,
  StackSpace = 5,
  ParameterSpace = 101
};

/// Starts no name of a kernel.
constexpr llvm::StringLiteral reservedPrefix = "__clc_";
/// Starts the names of the functions of a back end's library of builtins.
constexpr llvm::StringLiteral libraryPrefix = "__clc_lib_";
/// Starts the names of the module's own functions and variables, which tell nothing of the source.
constexpr llvm::StringLiteral programPrefix = "__clc_id";
/// OpenCL's printf, with a format in constant memory.
constexpr llvm::StringLiteral printfName = "clc.printf";

/// On a function that no kernel with ContractionOff reaches: any multiply may fuse with an add.
constexpr llvm::StringLiteral contractionAttribute = "clc-may-fuse";
/// On a function that may take denormal floats for zero. It is LLVM's own.
constexpr llvm::StringLiteral flushAttribute = "denormal-fp-math-f32";
/// On a function that came from the library.
constexpr llvm::StringLiteral builtinAttribute = "clc-builtin";
/// Named metadata: nodes with a string for each build option.
constexpr llvm::StringLiteral optionsMetadata = "clc.options";

bool hasOption(const llvm::Module &module, llvm::StringRef option);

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

llvm::FunctionType *signatureFor(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments);

/// Calls the library's function `name`.
llvm::CallInst *callLibrary(llvm::IRBuilder<> &builder, const llvm::Twine &name, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments = {});

enum class Effects { None, Some };

/// Tells the optimiser that a call of assembly only computes its result.
void markPure(llvm::CallInst &call);

inline unsigned laneCount(const llvm::Type *type) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

} // namespace clc::lift

#endif
