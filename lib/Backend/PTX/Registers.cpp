// The assembler holds a small kernel to 32 registers, so that as many warps as possible hide its
// waits for memory. A loop that mostly computes gains more from overlapping its own instructions.

#include "Backend/PTX/Passes.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

namespace clc::ptx {
namespace {

/// With more, a work-group of 1,024 would not fit.
constexpr unsigned grantedRegisters = 64;
/// The grant is also a limit, and spilling is many times slower, so this leaves room.
constexpr unsigned mostNeededRegisters = 40;

using LiveValues = llvm::SmallPtrSet<const llvm::Instruction *, 16>;

bool isLoopOfArithmetic(const llvm::BasicBlock &block) {
  constexpr std::size_t fewestInstructions = 64, instructionsPerAccess = 16;
  std::size_t accesses = llvm::count_if(
      block, [](const llvm::Instruction &each) { return each.mayReadOrWriteMemory(); });
  return llvm::is_contained(llvm::successors(&block), &block) &&
         block.size() >= std::max(fewestInstructions, instructionsPerAccess * accesses);
}

bool fit(const LiveValues &values) {
  std::uint64_t registers = 0;
  for (const llvm::Instruction *value : values)
    registers += llvm::divideCeil(
        value->getModule()->getDataLayout().getTypeAllocSize(value->getType()), sizeof(int));
  return registers <= mostNeededRegisters;
}

/// Gives up at the first block that needs too many, which keeps the time linear.
bool needsFewRegisters(const llvm::Function &function) {
  llvm::DenseMap<const llvm::BasicBlock *, LiveValues> liveAtEnd;
  for (const llvm::Instruction &value : llvm::instructions(function)) {
    llvm::SmallVector<const llvm::BasicBlock *> reached;
    auto reachStartOf = [&](const llvm::BasicBlock *block) {
      if (block != value.getParent())
        llvm::append_range(reached, llvm::predecessors(block));
    };
    for (const llvm::Use &use : value.uses())
      if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(use.getUser()))
        reached.push_back(phi->getIncomingBlock(use));
      else
        reachStartOf(llvm::cast<llvm::Instruction>(use.getUser())->getParent());
    while (!reached.empty()) {
      const llvm::BasicBlock *block = reached.pop_back_val();
      if (liveAtEnd[block].insert(&value).second)
        reachStartOf(block);
      if (liveAtEnd[block].size() > mostNeededRegisters)
        return false;
    }
  }
  for (const llvm::BasicBlock &block : function) {
    LiveValues &live = liveAtEnd[&block];
    for (const llvm::Instruction &each : llvm::reverse(block)) {
      if (!fit(live))
        return false;
      live.erase(&each);
      for (const llvm::Value *operand : each.operands())
        if (llvm::isa<llvm::Instruction>(operand) && !llvm::isa<llvm::PHINode>(each))
          live.insert(llvm::cast<llvm::Instruction>(operand));
    }
  }
  return true;
}

/// A callee has needs of its own, and the assembler may keep a private array in registers.
bool hidesRegisters(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (const auto *assembly =
          call ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr)
    return llvm::StringRef(assembly->getAsmString()).contains(".reg");
  return call ? !llvm::isa<llvm::IntrinsicInst>(call) : llvm::isa<llvm::AllocaInst>(instruction);
}

} // namespace

void grantRegisters(llvm::Function &function) {
  llvm::StringRef directives = function.getFnAttribute(directivesAttribute).getValueAsString();
  if (isKernel(function) && !directives.contains(".maxnreg") &&
      llvm::any_of(function, isLoopOfArithmetic) &&
      llvm::none_of(llvm::instructions(function), hidesRegisters) && needsFewRegisters(function))
    function.addFnAttr(directivesAttribute,
                       (directives + ".maxnreg " + llvm::Twine(grantedRegisters) + "\n").str());
}

} // namespace clc::ptx
