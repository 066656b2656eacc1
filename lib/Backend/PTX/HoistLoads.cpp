// Short of registers, the assembler leaves a load where it finds it, and a warp then waits for each
// round of an unrolled loop in turn.

#include "Backend/PTX/Passes.h"

#include <llvm/IR/CFG.h>

namespace clc::ptx {
namespace {

/// Of values that are loaded early: half the registers that a fully occupied GPU gives a thread.
constexpr std::uint64_t mostBytes = 64;

/// Moves an address, or a part of one, before `place`. False if it needs more than arithmetic.
bool hoistAddress(llvm::Value *value, llvm::Instruction &place) {
  auto *instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (!instruction || instruction->getParent() != place.getParent() ||
      instruction->comesBefore(&place))
    return true;
  if (instruction == &place ||
      !llvm::isa<llvm::GetElementPtrInst, llvm::BinaryOperator, llvm::CastInst>(instruction) ||
      !llvm::all_of(instruction->operands(),
                    [&](llvm::Value *part) { return hoistAddress(part, place); }))
    return false;
  instruction->moveBefore(*place.getParent(), place.getIterator());
  return true;
}

void hoistInLoop(llvm::BasicBlock &loop) {
  const llvm::DataLayout &layout = loop.getModule()->getDataLayout();
  llvm::Instruction *afterLoads = nullptr;
  std::uint64_t bytes = 0;
  for (llvm::Instruction *instruction : llvm::to_vector(llvm::make_pointer_range(loop))) {
    if (instruction->mayHaveSideEffects())
      return;
    auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
    if (!load || load->getPointerAddressSpace() != GlobalSpace)
      continue;
    bytes += layout.getTypeAllocSize(load->getType());
    if (bytes > mostBytes)
      return;
    if (!afterLoads || afterLoads == load || load->comesBefore(afterLoads))
      afterLoads = load->getNextNode();
    else if (hoistAddress(load->getPointerOperand(), *afterLoads))
      load->moveBefore(loop, afterLoads->getIterator());
  }
}

} // namespace

void hoistLoads(llvm::Function &function) {
  for (llvm::BasicBlock &block : function)
    if (llvm::is_contained(llvm::successors(&block), &block))
      hoistInLoop(block);
}

} // namespace clc::ptx
