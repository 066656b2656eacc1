// Clang keeps the constant parts of initialisers, and compound literals, in variables of its own,
// and does not mind their address space. SPIR-V has no private variable outside a function, and
// OpenCL 1.2 no global one.

#include "Frontend/Legalize/Passes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

llvm::GlobalVariable *copyTo(llvm::GlobalVariable &table, AddressSpace space) {
  auto *copy = new llvm::GlobalVariable(*table.getParent(), table.getValueType(),
                                        table.isConstant() || space == ConstantSpace,
                                        table.getLinkage(), table.getInitializer(), table.getName(),
                                        &table, llvm::GlobalValue::NotThreadLocal, space);
  copy->copyAttributesFrom(&table);
  return copy;
}

/// Returns false if `pointer` has another use.
bool collectCopies(llvm::Value &pointer, llvm::SmallVectorImpl<llvm::MemCpyInst *> &copies) {
  return llvm::all_of(pointer.users(), [&](llvm::User *user) {
    if (auto *cast = llvm::dyn_cast<llvm::ConstantExpr>(user))
      return cast->isCast() && collectCopies(*cast, copies);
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

/// No cast leads out of constant memory, so those who want the table elsewhere get a global copy.
void replaceCastsOfConstant(llvm::GlobalVariable &table) {
  for (llvm::User *user : llvm::SmallVector<llvm::User *>(table.users())) {
    auto *cast = llvm::dyn_cast<llvm::ConstantExpr>(user);
    if (cast && cast->getOpcode() == llvm::Instruction::AddrSpaceCast)
      cast->replaceAllUsesWith(
          llvm::ConstantExpr::getPointerCast(copyTo(table, GlobalSpace), cast->getType()));
  }
}

} // namespace

void placeTables(llvm::Module &module) {
  for (llvm::GlobalVariable &table : llvm::make_early_inc_range(module.globals())) {
    unsigned space = table.getAddressSpace();
    if (!table.hasLocalLinkage())
      continue;
    table.removeDeadConstantUsers();
    if (space == ConstantSpace)
      replaceCastsOfConstant(table);
    else if (table.hasPrivateLinkage() && readFromConstantMemory(table))
      continue;
    else if (space == PrivateSpace)
      table.replaceAllUsesWith(
          llvm::ConstantExpr::getAddrSpaceCast(copyTo(table, GlobalSpace), table.getType()));
  }
}

} // namespace clc::frontend
