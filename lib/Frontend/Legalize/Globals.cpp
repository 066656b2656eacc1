// The passes on program-scope variables.

#include "Frontend/Compat.h"
#include "Frontend/Legalize/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

class CycleFinder {
public:
  /// A variable that the initialisers lead back to, from `constant`; or null.
  const llvm::GlobalVariable *search(const llvm::Constant &constant) {
    if (llvm::isa<llvm::ConstantData, llvm::Function>(constant))
      return nullptr;
    auto [entry, isNew] = isBeingVisited.try_emplace(&constant, true);
    const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant);
    if (!isNew && !entry->second)
      return nullptr;
    if (!isNew && variable)
      return variable;
    const llvm::GlobalVariable *found = nullptr;
    for (const llvm::Value *part : constant.operands())
      if (!found)
        found = search(*llvm::cast<llvm::Constant>(part));
    isBeingVisited[&constant] = false;
    return found;
  }

private:
  llvm::DenseMap<const llvm::Constant *, bool> isBeingVisited;
};

} // namespace

void retypeVariable(llvm::GlobalVariable &variable, llvm::Type *type, llvm::Constant *initializer) {
  auto *replacement = new llvm::GlobalVariable(
      *variable.getParent(), type, variable.isConstant(), variable.getLinkage(), initializer, "",
      &variable, variable.getThreadLocalMode(), variable.getAddressSpace());
  replacement->copyAttributesFrom(&variable);
  replacement->takeName(&variable);
  variable.replaceAllUsesWith(llvm::ConstantExpr::getPointerCast(replacement, variable.getType()));
  variable.eraseFromParent();
}

void sizeImportedArrays(llvm::Module &module) {
  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(module.globals()))
    if (llvm::Type *type = variable.getValueType(); variable.isDeclaration() && isEmptyArray(type))
      retypeVariable(variable, llvm::ArrayType::get(type->getArrayElementType(), 1), nullptr);
}

void retypeNullTables(llvm::Module &module) {
  if (compat::hasTypedPointers)
    return;
  const llvm::DataLayout &layout = module.getDataLayout();
  for (llvm::GlobalVariable &table : llvm::make_early_inc_range(module.globals())) {
    llvm::Type *element = table.getValueType();
    while (element->isArrayTy())
      element = element->getArrayElementType();
    if (!element->isPointerTy() || !table.hasInitializer() ||
        !llvm::isa<llvm::ConstantAggregateZero>(table.getInitializer()))
      continue;
    llvm::Type *numbers = layout.getIntPtrType(element);
    numbers = llvm::ArrayType::get(numbers, layout.getTypeAllocSize(table.getValueType()) /
                                                layout.getTypeAllocSize(numbers));
    retypeVariable(table, numbers, llvm::Constant::getNullValue(numbers));
  }
}

void indexEmptyArraysAsPointers(llvm::Function &function) {
  auto indexesEmptyArray = [](const llvm::Instruction &instruction) {
    const auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    return address && address->getNumIndices() > 1 && isEmptyArray(address->getSourceElementType());
  };
  rewriteEach(
      function, indexesEmptyArray, [](llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
        auto &address = llvm::cast<llvm::GetElementPtrInst>(instruction);
        llvm::Type *element = address.getSourceElementType()->getArrayElementType();
        llvm::Value *first = elementAddress(builder, address.getPointerOperand(), element, 0);
        llvm::SmallVector<llvm::Value *> indices(llvm::drop_begin(address.indices()));
        return builder.CreateGEP(element, first, indices);
      });
}

void checkInitializers(const llvm::Module &module, ProblemCallback reportProblem) {
  CycleFinder finder;
  for (const llvm::GlobalVariable &variable : module.globals())
    if (const llvm::GlobalVariable *culprit = finder.search(variable))
      reportProblem(*culprit, "has an initializer that leads back to its own address, which SPIR-V "
                              "can't express; set that pointer in a kernel");
}

} // namespace clc::frontend
