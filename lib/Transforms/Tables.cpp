// Clang keeps the constant parts of initialisers, and compound literals, in variables of its own,
// and does not mind their address space. SPIR-V has no private variable outside a function, and
// OpenCL 1.2 no global one.

#include "Transforms/Passes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

llvm::GlobalVariable *copyTo(llvm::GlobalVariable &table, AddressSpace space) {
  auto *copy = new llvm::GlobalVariable(*table.getParent(), table.getValueType(),
                                        table.isConstant() || space == ConstantSpace,
                                        table.getLinkage(), table.getInitializer(), table.getName(),
                                        &table, llvm::GlobalValue::NotThreadLocal, space);
  copy->copyAttributesFrom(&table);
  return copy;
}

llvm::GlobalVariable *moveToGlobalMemory(llvm::GlobalVariable &table) {
  llvm::GlobalVariable *moved = copyTo(table, GlobalSpace);
  table.replaceAllUsesWith(llvm::ConstantExpr::getAddrSpaceCast(moved, table.getType()));
  return moved;
}

/// Returns false if `pointer` has another use.
bool collectCopies(llvm::Value &pointer, llvm::SmallVectorImpl<llvm::MemCpyInst *> &copies) {
  return llvm::all_of(pointer.users(), [&](llvm::User *user) {
    if (auto *start = llvm::dyn_cast<llvm::ConstantExpr>(user))
      return start->stripPointerCasts() != start && collectCopies(*start, copies);
    auto *copy = llvm::dyn_cast<llvm::MemCpyInst>(user);
    copies.push_back(copy);
    return copy && copy->getRawSource() == &pointer && copy->getRawDest() != &pointer;
  });
}

bool readFromConstantMemory(llvm::GlobalVariable &table) {
  llvm::SmallVector<llvm::MemCpyInst *> copies;
  if (!collectCopies(table, copies))
    return false;
  llvm::GlobalVariable *source = copyTo(table, ConstantSpace);
  for (llvm::MemCpyInst *copy : copies) {
    llvm::IRBuilder<>(copy).CreateMemCpy(copy->getRawDest(), copy->getDestAlign(), source,
                                         copy->getSourceAlign(), copy->getLength(),
                                         copy->isVolatile());
    copy->eraseFromParent();
  }
  return true;
}

void readPrivateCopies(llvm::GlobalVariable &table, llvm::ConstantExpr &cast) {
  const llvm::DataLayout &layout = table.getParent()->getDataLayout();
  llvm::SmallDenseMap<llvm::Function *, llvm::Value *> copies;
  for (llvm::Use &use : llvm::make_early_inc_range(cast.uses())) {
    auto *reader = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (!reader)
      continue;
    llvm::Value *&copy = copies[reader->getFunction()];
    if (!copy) {
      llvm::IRBuilder<> entry(&reader->getFunction()->getEntryBlock().front());
      llvm::AllocaInst *variable = entry.CreateAlloca(table.getValueType());
      variable->setAlignment(layout.getPreferredAlign(&table));
      entry.CreateMemCpy(variable, variable->getAlign(), &table, table.getAlign(),
                         layout.getTypeAllocSize(table.getValueType()).getKnownMinValue());
      copy = entry.CreatePointerCast(variable, cast.getType());
    }
    use.set(copy);
  }
}

/// No cast leads out of constant memory, so those who want the table elsewhere get a copy.
void replaceCastsOfConstant(llvm::GlobalVariable &table) {
  for (llvm::User *user : llvm::SmallVector<llvm::User *>(table.users())) {
    auto *cast = llvm::dyn_cast<llvm::ConstantExpr>(user);
    if (!cast || cast->getOpcode() != llvm::Instruction::AddrSpaceCast)
      continue;
    if (cast->getType()->getPointerAddressSpace() == PrivateSpace)
      readPrivateCopies(table, *cast);
    else
      cast->replaceAllUsesWith(
          llvm::ConstantExpr::getPointerCast(copyTo(table, GlobalSpace), cast->getType()));
  }
}

} // namespace

void placeTables(llvm::Module &module) {
  for (llvm::GlobalVariable &table : llvm::make_early_inc_range(module.globals())) {
    unsigned space = table.getAddressSpace();
    // The guard of an inline variable is shared with other files, under its name.
    if (space == PrivateSpace && table.isWeakForLinker()) {
      moveToGlobalMemory(table)->takeName(&table);
      table.setLinkage(llvm::GlobalValue::InternalLinkage);
      continue;
    }
    if (!table.hasLocalLinkage())
      continue;
    table.removeDeadConstantUsers();
    if (space == ConstantSpace)
      replaceCastsOfConstant(table);
    else if (table.hasPrivateLinkage() && readFromConstantMemory(table))
      continue;
    else if (space == PrivateSpace)
      moveToGlobalMemory(table);
  }
}

} // namespace clc::transforms
