// lavapipe 26 runs a short branch even if no lane takes it, and does not mask a load whose address
// all lanes share. So `p ? *p : 0` would crash. Such an address gets a zero added that seems to
// differ between lanes.

#include "Backend/Vulkan/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <spirv/unified1/spirv.hpp11>

namespace clc::vulkan {
namespace {

/// lavapipe's limit is 8 of its own instructions, and it drops many of ours.
constexpr std::size_t longestShortBranch = 32;

bool isWorkItemId(const llvm::Value &value) {
  Spelling spelling(value);
  return spelling.name() == "Builtin" &&
         spelling.number<spv::BuiltIn>(1) >= spv::BuiltIn::LocalInvocationId &&
         spelling.number<spv::BuiltIn>(1) <= spv::BuiltIn::LocalInvocationIndex;
}

bool surelyDiffers(llvm::Value *address) {
  constexpr std::size_t mostSteps = 64;
  llvm::SetVector<llvm::Value *> sources;
  sources.insert(address);
  for (std::size_t next = 0; next < std::min(sources.size(), mostSteps); ++next)
    if (auto *step = llvm::dyn_cast<llvm::Instruction>(sources[next])) {
      if (isWorkItemId(*step))
        return true;
      sources.insert(step->value_op_begin(), step->value_op_end());
    }
  return false;
}

void seemToDiffer(llvm::LoadInst &load) {
  llvm::Value *address = llvm::cast<llvm::CallInst>(load.getPointerOperand())->getArgOperand(0);
  if (surelyDiffers(address))
    return;
  Builder builder(&load);
  llvm::Value *zero =
      builder.CreateLShr(callSpirv(builder, spell("Builtin", spv::BuiltIn::LocalInvocationIndex, 0),
                                   builder.getInt32Ty()),
                         31);
  if (address->getType()->isVectorTy())
    address = builder.CreateInsertElement(
        address, builder.CreateOr(builder.CreateExtractElement(address, 1), zero), 1);
  else
    address = builder.CreateAdd(address, builder.CreateZExt(zero, address->getType()));
  load.setOperand(0, callSpirv(builder, "Address $", load.getPointerOperandType(), address));
}

} // namespace

void guardShortBranches(llvm::Function &function) {
  for (llvm::BasicBlock &block : function) {
    // What follows an early return is a branch to lavapipe, too.
    const llvm::BasicBlock *before = block.getSinglePredecessor();
    if (!before || (before->getUniqueSuccessor() && !block.hasAddressTaken()) ||
        block.size() > longestShortBranch)
      continue;
    for (llvm::Instruction &instruction : block)
      if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
          load && load->getPointerAddressSpace() == DeviceSpace)
        seemToDiffer(*load);
  }
}

} // namespace clc::vulkan
