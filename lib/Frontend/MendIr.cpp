#include "Frontend/MendIr.h"

#include "SPIRV/ReservedNames.h"
#include "Transforms/Compat.h"
#include "Transforms/Kernel.h"
#include "Transforms/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace clc::frontend {
namespace {

bool changesSpace(const llvm::Value &value) {
  const auto *cast = llvm::dyn_cast<llvm::BitCastOperator>(&value);
  return cast && cast->getSrcTy()->isPointerTy() && cast->getDestTy()->isPointerTy() &&
         cast->getSrcTy()->getPointerAddressSpace() != cast->getDestTy()->getPointerAddressSpace();
}

llvm::Constant *mended(llvm::Constant *constant) {
  auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(constant);
  if (!expression)
    return constant;
  llvm::SmallVector<llvm::Constant *> operands;
  for (llvm::Value *operand : expression->operands())
    operands.push_back(mended(llvm::cast<llvm::Constant>(operand)));
  return changesSpace(*expression)
             ? llvm::ConstantExpr::getAddrSpaceCast(operands[0], expression->getType())
             : expression->getWithOperands(operands);
}

void mendCasts(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    for (llvm::Use &operand : instruction.operands())
      if (auto *constant = llvm::dyn_cast<llvm::ConstantExpr>(operand.get()))
        operand.set(mended(constant));
    if (!changesSpace(instruction))
      continue;
    auto *cast = new llvm::AddrSpaceCastInst(instruction.getOperand(0), instruction.getType());
    instruction.replaceAllUsesWith(llvm::IRBuilder<>(&instruction).Insert(cast));
    instruction.eraseFromParent();
  }
}

void moveBody(llvm::Function &from, llvm::Function &to) {
  for (llvm::BasicBlock &block : to)
    block.dropAllReferences();
  while (!to.empty())
    to.front().eraseFromParent();
  for (llvm::BasicBlock &block : llvm::make_early_inc_range(from)) {
    block.removeFromParent();
    block.insertInto(&to);
  }
  for (auto [old, parameter] : llvm::zip(from.args(), to.args()))
    old.replaceAllUsesWith(&parameter);
  to.setSubprogram(from.getSubprogram());
}

/// Clang 21 puts a kernel's body in a function of its own, which the kernel and its callers call.
/// That would be an export, and hide who calls the kernel.
void joinKernelsWithBodies(llvm::Module &module) {
  for (llvm::Function &body : llvm::make_early_inc_range(module)) {
    llvm::StringRef name = body.getName();
    if (!name.consume_front(spirv::kernelBodyPrefix))
      continue;
    llvm::Function *kernel = module.getFunction(name);
    if (kernel && kernel->getFunctionType() != body.getFunctionType())
      continue;
    if (kernel && !body.isDeclaration())
      moveBody(body, *kernel);
    // The calls keep their convention, as LLVM 21 refuses calls with that of a kernel.
    if (kernel) {
      body.replaceAllUsesWith(kernel);
      body.eraseFromParent();
    } else {
      body.setName(name.str());
      body.setCallingConv(llvm::CallingConv::SPIR_KERNEL);
    }
  }
}

/// Only a kernel can be an Initializer, but Clang makes none for the constructors of inline
/// variables, of templates' and of those with a priority.
void joinConstructors(llvm::Module &module) {
  llvm::GlobalVariable *table = module.getNamedGlobal("llvm.global_ctors");
  if (!table)
    return;
  llvm::SmallVector<llvm::Constant *> rows;
  while (llvm::Constant *row = table->getInitializer()->getAggregateElement(rows.size()))
    rows.push_back(row);
  auto functionOf = [](llvm::Constant *row) {
    return llvm::cast<llvm::Function>(row->getAggregateElement(1)->stripPointerCasts());
  };
  if (rows.size() == 1 && transforms::isKernel(*functionOf(rows[0])))
    return;
  llvm::stable_sort(rows, [](llvm::Constant *a, llvm::Constant *b) {
    return a->getAggregateElement(0U)->getUniqueInteger().ult(
        b->getAggregateElement(0U)->getUniqueInteger());
  });

  llvm::IRBuilder<> builder(module.getContext());
  auto *all = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                     llvm::GlobalValue::InternalLinkage, "_GLOBAL__sub_I_", module);
  all->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", all));
  for (llvm::Function *constructor : llvm::map_range(rows, functionOf)) {
    constructor->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    builder.CreateCall(constructor)->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
  builder.CreateRetVoid();
  table->eraseFromParent();
  llvm::appendToGlobalCtors(module, all, /*Priority=*/0);
}

} // namespace

void mendIr(llvm::Module &module) {
  joinKernelsWithBodies(module);
  joinConstructors(module);
  for (llvm::Function &function : module)
    if (transforms::compat::hasTypedPointers)
      mendCasts(function);
    else
      transforms::compareHandlesAsIntegers(function);
}

} // namespace clc::frontend
