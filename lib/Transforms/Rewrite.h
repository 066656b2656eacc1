// What the passes share.

#ifndef CLC_TRANSFORMS_REWRITE_H
#define CLC_TRANSFORMS_REWRITE_H

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace clc::transforms {

/// As the SPIR targets number them.
enum AddressSpace : unsigned { PrivateSpace, GlobalSpace, ConstantSpace, LocalSpace, GenericSpace };

inline bool isEmptyArray(const llvm::Type *type) {
  return type->isArrayTy() && type->getArrayNumElements() == 0;
}

inline bool isOddInteger(const llvm::Type *type) {
  if (!type->isIntegerTy())
    return false;
  unsigned bits = type->getIntegerBitWidth();
  return bits != 1 && (bits < 8 || bits > 128 || !llvm::isPowerOf2_32(bits));
}

inline bool isOddVector(const llvm::Type *type) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  if (!vector)
    return false;
  unsigned lanes = vector->getNumElements();
  return (lanes != 3 && (lanes < 2 || lanes > 16 || !llvm::isPowerOf2_32(lanes))) ||
         isOddInteger(vector->getElementType()) || vector->getElementType()->isIntegerTy(128);
}

/// Whether the result or an operand has a type of that kind.
template <typename Predicate>
bool involves(const llvm::Instruction &instruction, Predicate isOfKind) {
  return isOfKind(instruction.getType()) ||
         llvm::any_of(instruction.operands(),
                      [&](const llvm::Value *operand) { return isOfKind(operand->getType()); });
}

/// Calls `rewrite(builder, instruction)` on each instruction that `wanted` accepts, with the
/// builder just before it. Unless that returns null, the instruction is replaced by the result
/// (or, if it has no value, only removed). Returns whether any was wanted.
template <typename Wanted, typename Rewrite>
bool rewriteEach(llvm::Function &function, Wanted wanted, Rewrite rewrite) {
  llvm::SmallVector<llvm::Instruction *> found;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (wanted(instruction))
      found.push_back(&instruction);
  for (llvm::Instruction *instruction : found) {
    llvm::IRBuilder<> builder(instruction);
    llvm::Value *replacement = rewrite(builder, *instruction);
    if (!replacement)
      continue;
    if (!instruction->use_empty())
      instruction->replaceAllUsesWith(replacement);
    instruction->eraseFromParent();
  }
  return !found.empty();
}

/// A phi beside `phi` whose inputs are `convert` of its inputs, computed in the predecessors.
/// Leaves the builder after the block's phis.
llvm::Value *convertPhi(llvm::IRBuilder<> &builder, llvm::PHINode &phi, llvm::Type *type,
                        llvm::function_ref<llvm::Value *(llvm::Value *)> convert);

/// The address of element `index`, when `pointer` is taken to point to elements of `type`.
llvm::Value *elementAddress(llvm::IRBuilder<> &builder, llvm::Value *pointer, llvm::Type *type,
                            unsigned index);

/// The unmangled name of the function that `value` calls, if the driver provides it; else empty.
std::string_view builtinName(const llvm::Value &value);
/// Calls the builtin `name` instead, with the same parameters.
void renameBuiltin(llvm::CallInst &call, std::string_view name);
/// Adds, before `call`, a call of the builtin with that mangled name and the same result type.
llvm::CallInst *callOverload(llvm::CallInst &call, llvm::StringRef mangledName,
                             llvm::ArrayRef<llvm::Value *> arguments);
llvm::SmallVector<llvm::CallInst *> callsOf(llvm::Module &module, llvm::StringRef mangledName);

/// Whether it is one of OpenCL's opaque types whose name has one of these words: "image", "event".
bool isHandleOf(const llvm::Type *type, std::initializer_list<std::string_view> kinds);

/// Replaces the variable by one of another type, under the same name.
void retypeVariable(llvm::GlobalVariable &variable, llvm::Type *type, llvm::Constant *initializer);

void removeDeadInstructions(llvm::Function &function);

} // namespace clc::transforms

#endif
