#include "Backend/Vulkan/Memory/Regions.h"

#include "Backend/Lift/Compat.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

namespace clc::vulkan {
namespace {

bool passesOn(const llvm::Instruction &instruction) {
  return llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::FreezeInst,
                   llvm::AddrSpaceCastInst, llvm::BitCastInst>(instruction) &&
         instruction.getType()->isPointerTy();
}

llvm::Function *calleeOf(llvm::Instruction &instruction) {
  auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

std::uint64_t strideOf(llvm::GetElementPtrInst &step) {
  compat::ScaledIndices scales;
  llvm::APInt offset(64, 0);
  step.collectOffset(step.getModule()->getDataLayout(), 64, scales, offset);
  for (const auto &[index, scale] : scales)
    offset |= scale;
  return llvm::MinAlign(offset.getZExtValue(), 8);
}

/// Joins pointers that flow into each other. A function stands for what it returns, and the kernel
/// for every pointer that has been in memory or a number.
class Classes {
public:
  explicit Classes(llvm::Function &kernel) : unknown(&kernel) {
    numberOf(unknown);
    for (llvm::Function *function : functionsOf(kernel))
      for (llvm::Instruction &instruction : llvm::instructions(*function)) {
        if (mayPointIntoArray(&instruction))
          followResult(instruction);
        for (llvm::Use &operand : instruction.operands())
          if (mayPointIntoArray(operand) &&
              !llvm::isa<llvm::ConstantData, llvm::Function, llvm::InlineAsm>(operand))
            followUse(instruction, operand);
      }
    classes.compress();
  }

  std::vector<Region> regions(bool hasGenericPointers) {
    std::vector<Region> all(classes.getNumClasses());
    all[classes[0]].mayBeGlobal = hasGenericPointers;
    all[classes[0]].stride = 1;
    for (auto [value, number] : numbers) {
      Region &region = all[classes[number]];
      if (llvm::isa<llvm::AllocaInst>(value))
        region.privates.push_back(value);
      else if (llvm::isa<llvm::GlobalVariable>(value) || Spelling(*value).name() == "LocalArgument")
        region.locals.push_back(value);
      else if (auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(value))
        region.stride = std::min(region.stride, strideOf(*step));
      else if (auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(value))
        region.mayBeGlobal |= !mayPointIntoArray(cast->getPointerOperand());
    }
    for (llvm::Use *pointer : accesses)
      all[classes[numbers.lookup(*pointer)]].accesses.push_back(
          llvm::cast<llvm::Instruction>(pointer->getUser()));
    return all;
  }

private:
  unsigned numberOf(llvm::Value *value) {
    unsigned number = numbers.insert({value, numbers.size()}).first->second;
    classes.grow(numbers.size());
    return number;
  }

  void join(llvm::Value *first, llvm::Value *second) {
    unsigned number = numberOf(first);
    classes.join(number, numberOf(second));
  }

  void followResult(llvm::Instruction &instruction) {
    numberOf(&instruction);
    if (llvm::Function *callee = calleeOf(instruction))
      join(&instruction, callee);
    else if (Spelling spelling(instruction); spelling.name() == "LocalArgument")
      join(&instruction,
           localArguments.try_emplace(spelling.number(1), &instruction).first->second);
    else if (!passesOn(instruction) && !llvm::isa<llvm::AllocaInst>(instruction))
      join(&instruction, unknown);
  }

  void followUse(llvm::Instruction &user, llvm::Use &operand) {
    numberOf(operand);
    if (&operand == accessedPointer(user))
      accesses.push_back(&operand);
    else if (llvm::Function *callee = calleeOf(user))
      join(operand, callee->getArg(operand.getOperandNo()));
    else if (llvm::isa<llvm::ReturnInst>(user))
      join(operand, user.getFunction());
    else if (passesOn(user) && mayPointIntoArray(&user))
      join(operand, &user);
    else if (!passesOn(user) && !llvm::isa<llvm::ICmpInst>(user))
      join(operand, unknown);
  }

  llvm::Value *unknown;
  llvm::MapVector<llvm::Value *, unsigned> numbers;
  llvm::IntEqClasses classes;
  llvm::DenseMap<unsigned, llvm::Value *> localArguments;
  llvm::SmallVector<llvm::Use *> accesses;
};

} // namespace

llvm::Use *accessedPointer(llvm::Instruction &instruction) {
  if (llvm::isa<llvm::StoreInst>(instruction))
    return &instruction.getOperandUse(1);
  return llvm::isa<llvm::LoadInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)
             ? &instruction.getOperandUse(0)
             : nullptr;
}

std::vector<Region> findRegions(llvm::Function &kernel) {
  return Classes(kernel).regions(hasOption(*kernel.getParent(), "generic-pointers"));
}

} // namespace clc::vulkan
