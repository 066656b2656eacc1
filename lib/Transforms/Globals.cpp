// The passes on program-scope variables.

#include "Support/DepthFirst.h"
#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {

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

void checkInitializers(llvm::Module &module, const PassOptions &options) {
  DepthFirst<const llvm::Constant *> search([](const llvm::Constant *constant) {
    std::vector<const llvm::Constant *> parts;
    for (const llvm::Value *part : constant->operands())
      if (!llvm::isa<llvm::ConstantData, llvm::Function>(part))
        parts.push_back(llvm::cast<llvm::Constant>(part));
    return parts;
  });
  llvm::SmallPtrSet<const llvm::Constant *, 4> reported;
  search.onCycle = [&](std::span<const llvm::Constant *const> cycle) {
    const llvm::Constant *variable = *llvm::find_if(
        cycle, [](const llvm::Constant *part) { return llvm::isa<llvm::GlobalVariable>(part); });
    if (reported.insert(variable).second)
      options.reportProblem(*llvm::cast<llvm::GlobalVariable>(variable),
                            "has an initializer that leads back to its own address, which SPIR-V "
                            "can't express; set that pointer in a kernel");
  };
  for (const llvm::GlobalVariable &variable : module.globals())
    search.searchFrom(&variable);
}

} // namespace clc::transforms
