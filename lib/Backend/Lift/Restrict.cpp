// To LLVM, nothing but the function itself writes through a restrict pointer, even at a barrier.

#include "Backend/Lift/Passes.h"

#include <llvm/ADT/SetVector.h>

namespace clc::lift {
namespace {

/// The functions that reach a barrier or a fence, or assembly that may be one.
llvm::SetVector<const llvm::Function *> findWaitingFunctions(const llvm::Module &module) {
  llvm::SetVector<const llvm::Function *> waiting;
  for (const llvm::Function &function : module) {
    llvm::StringRef name = function.getName();
    if (name.consume_front(libraryPrefix) &&
        (name.contains_insensitive("barrier") || name.contains("Fence")))
      waiting.insert(&function);
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
          call && call->isInlineAsm() && call->isConvergent() && call->mayWriteToMemory())
        waiting.insert(&function);
  }
  for (std::size_t next = 0; next < waiting.size(); ++next)
    for (const llvm::User *user : waiting[next]->users())
      if (const auto *call = llvm::dyn_cast<llvm::Instruction>(user))
        waiting.insert(call->getFunction());
  return waiting;
}

} // namespace

bool isOnlyRead(const llvm::Argument &argument) {
  llvm::SetVector<const llvm::Value *> pointers;
  pointers.insert(&argument);
  for (std::size_t next = 0; next < pointers.size(); ++next)
    for (const llvm::Use &use : pointers[next]->uses()) {
      const llvm::User *user = use.getUser();
      const auto *call = llvm::dyn_cast<llvm::CallInst>(user);
      const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
      if (callee && !callee->isDeclaration())
        pointers.insert(callee->getArg(use.getOperandNo()));
      else if (llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::PHINode,
                         llvm::SelectInst>(user))
        pointers.insert(user);
      else if (!llvm::isa<llvm::LoadInst, llvm::ICmpInst>(user))
        return false;
    }
  return true;
}

void dropSharedRestrict(llvm::Module &module) {
  llvm::SetVector<const llvm::Function *> waiting = findWaitingFunctions(module);
  for (llvm::Function &function : module)
    for (llvm::Argument &argument : function.args()) {
      // Memory that a kernel only reads may go through the texture cache.
      if (!argument.hasNoAliasAttr() || !waiting.contains(&function) ||
          (isKernel(function) && isOnlyRead(argument)))
        continue;
      argument.removeAttr(llvm::Attribute::NoAlias);
      for (llvm::User *user : function.users())
        if (auto *call = llvm::dyn_cast<llvm::CallInst>(user))
          call->removeParamAttr(argument.getArgNo(), llvm::Attribute::NoAlias);
    }
}

} // namespace clc::lift
