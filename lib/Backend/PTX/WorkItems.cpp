// What the optimiser may know of the registers that tell a work-item where it is.

#include "Backend/PTX/Passes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/MDBuilder.h>

namespace clc::ptx {
namespace {

llvm::Intrinsic::ID intrinsicOf(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
}

struct Range {
  llvm::Intrinsic::ID query;
  unsigned lowest;
  unsigned highest;
};

constexpr Range ranges[] = {{llvm::Intrinsic::nvvm_read_ptx_sreg_tid_x, 0, 1023},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_tid_y, 0, 1023},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_tid_z, 0, 63},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_ntid_x, 1, 1024},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_ntid_y, 1, 1024},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_ntid_z, 1, 64},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_ctaid_x, 0, INT32_MAX - 1},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_ctaid_y, 0, UINT16_MAX - 1},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_ctaid_z, 0, UINT16_MAX - 1},
                            {llvm::Intrinsic::nvvm_read_ptx_sreg_laneid, 0, 31}};

} // namespace

void boundWorkItems(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    for (auto [query, lowest, highest] : ranges)
      if (intrinsicOf(instruction) == query)
        instruction.setMetadata(
            llvm::LLVMContext::MD_range,
            llvm::MDBuilder(function.getContext())
                .createRange(llvm::APInt(32, lowest), llvm::APInt(32, highest + 1)));
}

} // namespace clc::ptx
