// The translator aborts on ndrange_2D, ndrange_3D and the local sizes of enqueue_kernel unless each
// is, to the letter, the address of the first element of an array of the right length.

#include "Backend/SPIRV/Legalize/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

/// 0 for any other instruction.
unsigned rangeDimensions(const llvm::Instruction &instruction) {
  std::string_view name = builtinName(instruction);
  return name == "ndrange_2D" ? 2 : name == "ndrange_3D" ? 3 : 0;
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

bool takesLocalSizes(const llvm::Instruction &instruction) {
  std::string_view name = builtinName(instruction);
  return name.starts_with("__enqueue_kernel") && name.ends_with("varargs");
}

/// With opaque pointers, the optimiser takes the array itself for its first element.
llvm::Value *addressLocalSizes(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  llvm::Use &sizes = *std::prev(llvm::cast<llvm::CallInst>(instruction).arg_end());
  if (auto *array = llvm::dyn_cast<llvm::AllocaInst>(sizes.get()))
    sizes.set(builder.CreateConstInBoundsGEP2_32(array->getAllocatedType(), array, 0, 0));
  return nullptr;
}

} // namespace

void addressEnqueueSizes(llvm::Function &function) {
  rewriteEach(function, rangeDimensions, copySizes);
  rewriteEach(function, takesLocalSizes, addressLocalSizes);
}

} // namespace clc::transforms
