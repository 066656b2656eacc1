// A function takes the parameters that are too many for SPIR-V through a pointer to a struct. The
// rule depends only on its type, so that files which are compiled apart agree.

#include "Transforms/Compat.h"
#include "Transforms/Kernel.h"
#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

constexpr unsigned passedDirectly = 254;

/// A struct can't hold a handle, nor make the copy that `byval` stands for.
bool canPack(const llvm::Function &function) {
  return function.arg_size() > passedDirectly + 1 && !isKernel(function) &&
         !function.hasAddressTaken() &&
         llvm::none_of(llvm::drop_begin(function.args(), passedDirectly), [](const auto &excess) {
           return excess.hasByValAttr() || !compat::handleTypeName(*excess.getType()).empty();
         });
}

llvm::AttributeList withoutExcess(llvm::AttributeList attributes, const llvm::Function &original) {
  for (unsigned i = passedDirectly; i < original.arg_size(); ++i)
    attributes = attributes.removeParamAttributes(original.getContext(), i);
  return attributes;
}

void redirect(llvm::CallInst &call, llvm::Function &packed, llvm::StructType *excess) {
  llvm::Value *pack =
      llvm::IRBuilder<>(&call.getFunction()->getEntryBlock().front()).CreateAlloca(excess);
  llvm::IRBuilder<> builder(&call);
  for (unsigned i = 0; i < excess->getNumElements(); ++i)
    builder.CreateStore(call.getArgOperand(passedDirectly + i),
                        builder.CreateStructGEP(excess, pack, i));
  llvm::SmallVector<llvm::Value *> arguments(call.arg_begin(), call.arg_begin() + passedDirectly);
  arguments.push_back(pack);
  llvm::CallInst *replacement = builder.CreateCall(&packed, arguments);
  replacement->setCallingConv(call.getCallingConv());
  replacement->setAttributes(withoutExcess(call.getAttributes(), *call.getCalledFunction()));
  call.replaceAllUsesWith(replacement);
  call.eraseFromParent();
}

void moveBody(llvm::Function &original, llvm::Function &packed, llvm::StructType *excess) {
  for (llvm::BasicBlock &block : llvm::make_early_inc_range(original)) {
    block.removeFromParent();
    block.insertInto(&packed);
  }
  packed.copyMetadata(&original, 0);
  llvm::IRBuilder<> builder(&*packed.getEntryBlock().getFirstInsertionPt());
  for (llvm::Argument &parameter : original.args()) {
    unsigned number = parameter.getArgNo();
    llvm::Value *value = packed.getArg(std::min(number, passedDirectly));
    if (number >= passedDirectly)
      value = builder.CreateLoad(parameter.getType(),
                                 builder.CreateStructGEP(excess, value, number - passedDirectly));
    parameter.replaceAllUsesWith(value);
  }
}

void pack(llvm::Function &original) {
  llvm::ArrayRef<llvm::Type *> all = original.getFunctionType()->params();
  auto *excess = llvm::StructType::get(original.getContext(), all.drop_front(passedDirectly));
  llvm::SmallVector<llvm::Type *> types(all.begin(), all.begin() + passedDirectly);
  types.push_back(compat::pointerTo(excess, PrivateSpace));
  auto *packed =
      llvm::Function::Create(llvm::FunctionType::get(original.getReturnType(), types, false),
                             original.getLinkage(), "", original.getParent());
  packed->takeName(&original);
  packed->setCallingConv(original.getCallingConv());
  packed->setAttributes(withoutExcess(original.getAttributes(), original));
  // Neither the function nor its calls can claim any longer to read no memory.
  compat::forgetMemoryEffects(*packed);
  for (llvm::User *user : llvm::make_early_inc_range(original.users()))
    redirect(*llvm::cast<llvm::CallInst>(user), *packed, excess);
  for (llvm::User *user : packed->users())
    compat::forgetMemoryEffects(*llvm::cast<llvm::CallInst>(user));
  if (!original.isDeclaration())
    moveBody(original, *packed, excess);
  original.eraseFromParent();
}

} // namespace

void packParameters(llvm::Module &module) {
  for (llvm::Function &function : llvm::make_early_inc_range(module))
    if (canPack(function))
      pack(function);
}

} // namespace clc::transforms
