// spellOutConstants of Passes.h.

#include "Backend/Lift/Passes.h"

namespace clc::lift {
namespace {

bool isComputed(const llvm::Value *value) {
  auto isComputedOrAddress = [](const llvm::Value *member) {
    return llvm::isa<llvm::GlobalValue>(member) || isComputed(member);
  };
  const auto *whole = llvm::dyn_cast<llvm::ConstantAggregate>(value);
  return whole ? llvm::any_of(whole->operands(), isComputedOrAddress)
               : llvm::isa<llvm::ConstantExpr>(value);
}

llvm::Value *compute(llvm::Value *value, llvm::Instruction *place) {
  if (!isComputed(value))
    return value;
  Builder builder(place);
  if (auto *expression = llvm::dyn_cast<llvm::ConstantExpr>(value)) {
    llvm::Instruction *step = builder.Insert(expression->getAsInstruction());
    for (llvm::Use &operand : step->operands())
      operand.set(compute(operand, step));
    return step;
  }
  llvm::Value *whole = llvm::PoisonValue::get(value->getType());
  for (llvm::Use &member : llvm::cast<llvm::Constant>(value)->operands()) {
    llvm::Value *part = compute(member, place);
    unsigned index = member.getOperandNo();
    if (whole->getType()->isVectorTy())
      whole = builder.Insert(llvm::InsertElementInst::Create(whole, part, builder.getInt32(index)));
    else
      whole = builder.Insert(llvm::InsertValueInst::Create(whole, part, index));
  }
  return whole;
}

} // namespace

void spellOutConstants(llvm::Function &function) {
  for (llvm::Instruction &user : llvm::instructions(function))
    for (llvm::Use &operand : user.operands()) {
      if (!isComputed(operand))
        continue;
      if (auto *phi = llvm::dyn_cast<llvm::PHINode>(&user)) {
        llvm::BasicBlock *from = phi->getIncomingBlock(operand);
        phi->setIncomingValueForBlock(from, compute(operand, from->getTerminator()));
      } else {
        operand.set(compute(operand, &user));
      }
    }
}

} // namespace clc::lift
