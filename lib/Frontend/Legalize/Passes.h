// The legalising passes, in the order in which they run, and what they share.

#ifndef CLC_FRONTEND_LEGALIZE_PASSES_H
#define CLC_FRONTEND_LEGALIZE_PASSES_H

#include "Frontend/Legalize/Legalize.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace clc::frontend {

/// As the SPIR targets number them.
enum AddressSpace : unsigned { PrivateSpace, GlobalSpace, ConstantSpace };

/// Cuts constant arrays that are too long for one instruction into pieces.
void splitLongTables(llvm::Module &module);
/// SPIR-V has no empty arrays, so `extern T table[]` is imported with one element.
void sizeImportedArrays(llvm::Module &module);
/// Makes arrays of null pointers arrays of zeros: translator 19 aborts once it infers a pointee.
void retypeNullTables(llvm::Module &module);
/// Makes a sampler without a filter the nearest one, as drivers do; SPIR-V has no value for none.
void completeSamplers(llvm::Module &module);
/// Clang hands wait_group_events a generic pointer even where the device has none.
void waitOnPrivateEvents(llvm::Module &module);
/// Indexes an imported array of no size through a pointer to its first element.
void indexEmptyArraysAsPointers(llvm::Function &function);
/// Gives a kernel its own copy of each by-value struct that it may write.
void copyWrittenArguments(llvm::Function &function);
/// Keeps images and samplers out of memory, even at -O0. Translator 15 aborts on storing a sampler
/// parameter, and drivers want to see which argument a handle comes from.
void promoteHandleVariables(llvm::Function &function);
/// SPIR-V can't compare events, queues and reservations, so their bits are read from memory.
void compareHandlesAsIntegers(llvm::Function &function);
/// Nor can it select one, so a branch does.
void branchOnHandleSelects(llvm::Function &function);
/// CLK_NULL_EVENT and its kin are numbers cast to handles; they go through memory too.
void loadNullHandles(llvm::Function &function);
/// Makes compare-exchange on floats work on their bits.
void exchangeFloatsAsIntegers(llvm::Function &function);
/// Evaluates the constant expressions that are not addresses.
void foldConstantExpressions(llvm::Function &function);
/// Hands the functions of device enqueue their arrays in the one form that the translator knows.
void addressEnqueueSizes(llvm::Function &function);
/// Makes convert_int_rte of an integer convert_int: translator 15 writes an invalid rounding mode,
/// and 19 an import.
void dropIntegerRounding(llvm::Function &function);
/// Before SPIR-V 1.5 a non-uniform broadcast needs a constant index; a shuffle takes any.
void shuffleVariableBroadcasts(llvm::Function &function);
/// Gives barriers and fences constant arguments.
void makeFencesConstant(llvm::Function &function);
/// Drops hints and `freeze`, and spells out the intrinsics that the translator lacks.
void lowerIntrinsics(llvm::Function &function);
/// Splits selects of structs and arrays, and compares pointers as integers: both need SPIR-V 1.4.
void lowerSelectsAndComparisons(llvm::Function &function);
/// Takes apart vectors that SPIR-V lacks, and bitcasts that involve them or bool vectors.
void scalarizeOddVectors(llvm::Function &function);
/// Computes in the next wider type what uses an integer width that SPIR-V lacks.
void promoteOddIntegers(llvm::Function &function);
/// Computes on two halves what uses 128 bits, which is what `long long` has. Such values are then
/// only moved about, and spirv::repair gives them a type.
void splitWideIntegers(llvm::Function &function);
/// Makes get_global_id(3) and its kin give the defined value, and not read past a vector.
void boundDimensions(llvm::Module &module);
/// For each kernel, the translator collects every function that reads each builtin variable, which
/// is quadratic. Where those are many, one getter reads it for all, until spirv::repair.
void shareWorkItemQueries(llvm::Module &module);
/// Drops unreachable blocks, puts each block after its dominators, and gives each loop with hints
/// an exit of its own.
void orderBlocks(llvm::Module &module);

/// The translator loses the saturation and rounding of a conversion that an earlier phi names, so
/// such a phi gets a copy.
void shieldConversions(llvm::Function &function);

/// Reports the types and instructions that are left although SPIR-V lacks them.
void checkExpressible(const llvm::Module &module, ProblemCallback reportProblem);
/// Reports variables whose initializers hold their own addresses, on which the translator loops.
void checkInitializers(const llvm::Module &module, ProblemCallback reportProblem);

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

/// Replaces the variable by one of another type, under the same name.
void retypeVariable(llvm::GlobalVariable &variable, llvm::Type *type, llvm::Constant *initializer);

void removeDeadInstructions(llvm::Function &function);

} // namespace clc::frontend

#endif
