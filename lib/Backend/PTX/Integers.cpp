// The passes on integers.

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

bool isFunnelShift(const llvm::Instruction &instruction) {
  llvm::Intrinsic::ID id = intrinsicOf(instruction);
  return (id == llvm::Intrinsic::fshl || id == llvm::Intrinsic::fshr) &&
         (instruction.getType()->isIntegerTy(32) || instruction.getType()->isIntegerTy(64));
}

llvm::Value *lowerFunnelShift(llvm::IRBuilder<> &builder, llvm::Instruction &shift) {
  bool isLeft = intrinsicOf(shift) == llvm::Intrinsic::fshl;
  llvm::Type *word = builder.getInt32Ty();
  llvm::Value *count = builder.CreateTrunc(shift.getOperand(2), word);
  auto funnel = [&](llvm::Value *high, llvm::Value *low) {
    return callAssembly(builder,
                        llvm::Twine("shf.") + (isLeft ? "l" : "r") + ".wrap.b32 $0, $1, $2, $3;",
                        word, {low, high, count});
  };
  if (shift.getType() == word)
    return funnel(shift.getOperand(0), shift.getOperand(1));

  // From the highest on. The result comes from the first three or from the last three.
  llvm::SmallVector<llvm::Value *> words;
  for (llvm::Value *side : {shift.getOperand(0), shift.getOperand(1)}) {
    words.push_back(builder.CreateTrunc(builder.CreateLShr(side, 32), word));
    words.push_back(builder.CreateTrunc(side, word));
  }
  llvm::Value *isFar = builder.CreateIsNotNull(builder.CreateAnd(count, 32));
  for (unsigned i = 0; i < 3; ++i)
    words[i] = builder.CreateSelect(isFar, words[i + isLeft], words[i + !isLeft]);
  llvm::Value *high = builder.CreateZExt(funnel(words[0], words[1]), shift.getType());
  llvm::Value *low = builder.CreateZExt(funnel(words[1], words[2]), shift.getType());
  return builder.CreateOr(builder.CreateShl(high, 32), low);
}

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

void lowerFunnelShifts(llvm::Function &function) {
  rewriteEach(function, isFunnelShift, lowerFunnelShift);
}

void selectSignedBits(llvm::Function &function) {
  auto convertsBit = [](const llvm::Instruction &each) {
    return llvm::isa<llvm::SIToFPInst>(each) &&
           each.getOperand(0)->getType()->isIntOrIntVectorTy(1);
  };
  rewriteEach(function, convertsBit, [](llvm::IRBuilder<> &builder, llvm::Instruction &cast) {
    return builder.CreateSelect(cast.getOperand(0), llvm::ConstantFP::get(cast.getType(), -1),
                                llvm::ConstantFP::get(cast.getType(), 0));
  });
}

} // namespace clc::ptx
