// PoCL and Intel's CPU runtime hand every work-item the same memory for a by-value struct, so one
// work-item would see what another wrote to it.

#include "Transforms/Kernel.h"
#include "Transforms/Passes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

bool isOnlyRead(const llvm::Value &pointer) {
  return llvm::all_of(pointer.uses(), [](const llvm::Use &use) {
    const llvm::User *user = use.getUser();
    if (llvm::isa<llvm::GetElementPtrInst, llvm::BitCastInst, llvm::AddrSpaceCastInst>(user))
      return isOnlyRead(*user);
    if (llvm::isa<llvm::MemTransferInst>(user))
      return use.getOperandNo() == 1;
    return llvm::isa<llvm::LoadInst>(user);
  });
}

} // namespace

void copyWrittenArguments(llvm::Function &function) {
  if (!isKernel(function))
    return;
  const llvm::DataLayout &layout = function.getParent()->getDataLayout();
  for (llvm::Argument &argument : function.args()) {
    if (!argument.hasByValAttr() || isOnlyRead(argument))
      continue;
    llvm::Type *type = argument.getParamByValType();
    llvm::Align alignment = argument.getParamAlign().value_or(layout.getABITypeAlign(type));
    llvm::IRBuilder<> builder(&function.getEntryBlock().front());
    llvm::AllocaInst *copy = builder.CreateAlloca(type);
    copy->setAlignment(alignment);
    argument.replaceAllUsesWith(copy);
    builder.CreateMemCpy(
        copy, alignment, &argument, alignment,
        builder.getIntN(layout.getPointerSizeInBits(), layout.getTypeAllocSize(type)));
  }
}

} // namespace clc::transforms
