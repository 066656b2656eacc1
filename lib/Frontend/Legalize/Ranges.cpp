// The translator aborts on ndrange_2D and ndrange_3D unless each argument is, to the letter, the
// address of the first element of an array of that length.

#include "Frontend/Legalize/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

/// 0 for any other instruction.
unsigned rangeDimensions(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  std::string_view name = callee ? callee->getName() : "";
  return name.starts_with("_Z10ndrange_2D") ? 2 : name.starts_with("_Z10ndrange_3D") ? 3 : 0;
}

llvm::Value *copySizes(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  llvm::Type *size = builder.getIntPtrTy(call.getModule()->getDataLayout());
  llvm::Type *array = llvm::ArrayType::get(size, rangeDimensions(call));
  llvm::IRBuilder<> entry(&call.getFunction()->getEntryBlock().front());
  // The first argument is where the result goes.
  for (llvm::Use &sizes : llvm::drop_begin(call.args())) {
    llvm::Value *copy = entry.CreateAlloca(array);
    for (unsigned i = 0; i < array->getArrayNumElements(); ++i) {
      llvm::Value *element =
          builder.CreateLoad(size, elementAddress(builder, sizes.get(), size, i));
      builder.CreateStore(element, builder.CreateConstInBoundsGEP2_32(array, copy, 0, i));
    }
    sizes.set(builder.CreateConstInBoundsGEP2_32(array, copy, 0, 0));
  }
  return nullptr;
}

} // namespace

void copyRangeSizes(llvm::Function &function) { rewriteEach(function, rangeDimensions, copySizes); }

} // namespace clc::frontend
