// The translator aborts on a barrier or fence whose flags, order or scope are not constants, as
// when a helper passes its parameter on. A switch chooses among calls with constants instead.

#include "Transforms/Passes.h"

namespace clc::transforms {
namespace {

/// The values of one kind of argument. The last is the strongest, and stands for all others.
using Choices = std::array<unsigned, 5>;
constexpr Choices flags = {0, 1, 2, 3, 7};
constexpr Choices orders = {0, 2, 3, 4, 5};
constexpr Choices scopes = {0, 1, 2, 4, 3};

constexpr std::string_view fences[] = {
    "barrier",        "work_group_barrier", "sub_group_barrier",     "mem_fence",
    "read_mem_fence", "write_mem_fence",    "atomic_work_item_fence"};

bool isVariable(const llvm::Use &argument) { return !llvm::isa<llvm::ConstantInt>(argument); }

bool isVariableFence(const llvm::Instruction &instruction) {
  return llvm::is_contained(fences, builtinName(instruction)) &&
         llvm::any_of(llvm::cast<llvm::CallInst>(instruction).args(), isVariable);
}

llvm::Value *switchOnFirstVariable(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  unsigned position = llvm::find_if(call.args(), isVariable)->getOperandNo();
  const Choices &choices = position == 0                     ? flags
                           : position + 1 == call.arg_size() ? scopes
                                                             : orders;

  llvm::BasicBlock *before = call.getParent();
  llvm::BasicBlock *after = before->splitBasicBlock(&call);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  llvm::SwitchInst *choice = builder.CreateSwitch(call.getArgOperand(position), after);
  for (unsigned value : choices) {
    auto *block = llvm::BasicBlock::Create(call.getContext(), "", before->getParent(), after);
    builder.SetInsertPoint(block);
    builder.Insert(call.clone())->setOperand(position, builder.getInt32(value));
    builder.CreateBr(after);
    if (value == choices.back())
      choice->setDefaultDest(block);
    else
      choice->addCase(builder.getInt32(value), block);
  }
  return &call;
}

} // namespace

void makeFencesConstant(llvm::Function &function) {
  while (rewriteEach(function, isVariableFence, switchOnFirstVariable)) {
  }
}

} // namespace clc::transforms
