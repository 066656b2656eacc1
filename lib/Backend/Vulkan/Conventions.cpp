#include "Backend/Vulkan/Conventions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace clc::vulkan {

llvm::CallInst *callSpirv(Builder &builder, const llvm::Twine &text, llvm::Type *result,
                          llvm::ArrayRef<llvm::Value *> operands, Effects effects) {
  std::vector<llvm::StringRef> constraints(operands.size(), "r");
  if (!result->isVoidTy())
    constraints.insert(constraints.begin(), "=r");
  llvm::CallInst *call = builder.CreateCall(
      llvm::InlineAsm::get(signatureFor(result, operands), text.str(), llvm::join(constraints, ","),
                           /*hasSideEffects=*/effects == Effects::Some),
      operands);
  call->setDoesNotThrow();
  call->setConvergent();
  if (effects == Effects::None)
    markPure(*call);
  return call;
}

llvm::Value *unknownZero(Builder &builder) {
  llvm::Type *word = builder.getInt32Ty();
  llvm::Value *groups = callSpirv(builder, spell("Builtin", spv::BuiltIn::NumWorkgroups, 0), word);
  return builder.CreateZExt(builder.CreateIsNull(groups), word);
}

llvm::Value *launchAddress(Builder &builder, llvm::StringRef field) {
  return builder.CreateIntToPtr(
      callSpirv(builder, "Launch " + spell(field, 0), builder.getInt64Ty()),
      builder.getPtrTy(GlobalSpace));
}

Spelling::Spelling(const llvm::Value &value) {
  if (const auto *call = llvm::dyn_cast<llvm::CallInst>(&value); call && call->isInlineAsm())
    llvm::StringRef(llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString())
        .split(words, ' ');
}

llvm::MDNode *numbersAsMetadata(llvm::LLVMContext &context, llvm::ArrayRef<unsigned> numbers) {
  llvm::SmallVector<llvm::Metadata *> operands;
  for (unsigned number : numbers)
    operands.push_back(llvm::ConstantAsMetadata::get(Builder(context).getInt32(number)));
  return llvm::MDNode::get(context, operands);
}

unsigned numberIn(const llvm::MDOperand &operand) {
  return llvm::mdconst::extract<llvm::ConstantInt>(operand)->getZExtValue();
}

llvm::BasicBlock *mergeOf(llvm::BasicBlock &block, llvm::StringRef marker) {
  auto *call = llvm::dyn_cast_or_null<llvm::CallInst>(block.getTerminator()->getPrevNode());
  if (!call || call->getCalledOperand()->getName() != marker)
    return nullptr;
  return llvm::cast<llvm::BlockAddress>(call->getArgOperand(0))->getBasicBlock();
}

llvm::BasicBlock *latchOfLoop(llvm::BasicBlock &header) {
  llvm::Value *address = header.getTerminator()->getPrevNode()->getOperand(1);
  return llvm::cast<llvm::BlockAddress>(address)->getBasicBlock();
}

llvm::Function *definitionCalledBy(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

void alwaysInline(llvm::Function &function) {
  function.removeFnAttr(llvm::Attribute::NoInline);
  function.addFnAttr(llvm::Attribute::AlwaysInline);
}

llvm::SmallVector<llvm::Function *> functionsOf(llvm::Function &kernel) {
  llvm::SetVector<llvm::Function *> reached;
  reached.insert(&kernel);
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (llvm::Instruction &instruction : llvm::instructions(*reached[next]))
      if (llvm::Function *callee = definitionCalledBy(instruction))
        reached.insert(callee);
  return {reached.begin(), reached.end()};
}

llvm::Instruction *fork(llvm::Instruction &instruction, llvm::Value *condition) {
  llvm::Instruction *ifTrue = nullptr;
  llvm::Instruction *ifFalse = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(condition, &instruction, &ifTrue, &ifFalse);
  llvm::Instruction *twin = Builder(ifTrue).Insert(instruction.clone());
  if (!instruction.use_empty()) {
    llvm::PHINode *result = Builder(&instruction).CreatePHI(instruction.getType(), 2);
    instruction.replaceAllUsesWith(result);
    result->addIncoming(twin, ifTrue->getParent());
    result->addIncoming(&instruction, ifFalse->getParent());
  }
  instruction.removeFromParent();
  Builder(ifFalse).Insert(&instruction);
  return twin;
}

} // namespace clc::vulkan
