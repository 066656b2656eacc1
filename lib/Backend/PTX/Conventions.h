// What the reader leaves in the IR for the passes and the writer of PTX.

#ifndef CLC_BACKEND_PTX_CONVENTIONS_H
#define CLC_BACKEND_PTX_CONVENTIONS_H

#include "Backend/Lift/Conventions.h"

#include <llvm/IR/IntrinsicInst.h>

namespace clc::ptx {

using namespace lift;

/// On a kernel's parameter: how PTX declares it, such as ".texref" or ".u64 .ptr .const .align 4".
constexpr llvm::StringLiteral declarationAttribute = "ptx-declaration";
/// On a kernel: the directives between its parameters and its body.
constexpr llvm::StringLiteral directivesAttribute = "ptx-directives";

/// The value of its declarationAttribute.
llvm::StringRef declarationOf(const llvm::Argument &argument);
/// `wanted`, unless a kernel has that name, which the assembler would mistake for it.
std::string unusedName(const llvm::Module &module, const std::string &wanted);
std::string parameterName(const llvm::Argument &argument);

struct Place {
  std::uint64_t size;
  llvm::Align alignment;
};
/// Among a kernel's arguments.
Place placeOf(const llvm::Argument &argument);
/// What a kernel's parameters take, with their padding.
std::uint64_t argumentBytes(const llvm::Function &kernel);

/// Whether the writer has an instruction for this intrinsic on numbers.
bool isInstruction(const llvm::IntrinsicInst &call);

/// Adds PTX as it stands. $0 and so on are the result, or its members, and then the operands.
llvm::CallInst *callAssembly(llvm::IRBuilder<> &builder, const llvm::Twine &text,
                             llvm::Type *result, llvm::ArrayRef<llvm::Value *> operands = {},
                             Effects effects = Effects::None);

/// The upper half of the product of two ints or two longs.
llvm::Value *highProduct(Builder &builder, llvm::Value *left, llvm::Value *right, bool isSigned);

/// Starts the assembly for a dot product of bytes, whose third operand is added to it.
constexpr llvm::StringLiteral dotProductPrefix = "dp4a.";

/// For a vector of an even number of halves, the integers that hold its pairs; null for other
/// types.
llvm::Type *pairsOf(llvm::Type *type);

constexpr llvm::StringLiteral handlePrefix = "mov.u64 $0, /* handle */ ";

/// The image or sampler of that name, as a number.
inline llvm::CallInst *loadHandle(llvm::IRBuilder<> &builder, const llvm::Twine &name) {
  return callAssembly(builder, handlePrefix + name + ";", builder.getInt64Ty());
}

} // namespace clc::ptx

#endif
