// The registers that tell a work-item where it is, and what the optimiser may know of them.

#include "Backend/PTX/Passes.h"
#include "Backend/PTX/Target.h"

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

/// Where each vector starts in `ranges`.
enum class Hardware { Item = 0, GroupSize = 3, Group = 6 };

/// The driver splits a large launch into several grids, and describes each in these registers.
enum class Driver { FirstGroup = 0, FirstItem = 3, GroupCount = 6 };

llvm::Value *readRegister(Builder &builder, Hardware vector, unsigned dimension) {
  return builder.CreateIntrinsic(ranges[static_cast<unsigned>(vector) + dimension].query,
                                 llvm::ArrayRef<llvm::Type *>(), llvm::ArrayRef<llvm::Value *>());
}

llvm::Value *readRegister(Builder &builder, Driver vector, unsigned dimension) {
  return callAssembly(
      builder, "mov.b32 $0, %envreg" + llvm::Twine(static_cast<unsigned>(vector) + dimension) + ";",
      builder.getInt32Ty());
}

} // namespace

// Many kernels need no other builtin, and are then spared reading the library.
llvm::Value *Target::position(Reader &reader, spv::BuiltIn which, unsigned dimension) {
  using enum spv::BuiltIn;
  Builder &builder = reader.builder;
  auto get = [&](auto vector) {
    return builder.CreateZExt(readRegister(builder, vector, dimension), builder.getInt64Ty());
  };
  auto inItems = [&](llvm::Value *groups) {
    return builder.CreateNUWMul(groups, get(Hardware::GroupSize));
  };
  auto plus = [&](llvm::Value *sum, auto vector) { return builder.CreateNUWAdd(sum, get(vector)); };
  if (dimension > 2)
    return nullptr;
  switch (which) {
  case LocalInvocationId:
    return get(Hardware::Item);
  case WorkgroupSize:
  case EnqueuedWorkgroupSize:
    return get(Hardware::GroupSize);
  case WorkgroupId:
    return plus(get(Driver::FirstGroup), Hardware::Group);
  case NumWorkgroups:
    return get(Driver::GroupCount);
  case GlobalInvocationId:
    return plus(plus(inItems(get(Hardware::Group)), Hardware::Item), Driver::FirstItem);
  case GlobalSize:
    return inItems(get(Driver::GroupCount));
  case GlobalOffset: {
    llvm::Value *skipped = inItems(get(Driver::FirstGroup));
    return builder.CreateAnd(builder.CreateSub(get(Driver::FirstItem), skipped), UINT32_MAX);
  }
  case GlobalLinearId: {
    llvm::Value *id = plus(inItems(position(reader, WorkgroupId, dimension)), Hardware::Item);
    if (llvm::Value *outer = position(reader, which, dimension + 1))
      return builder.CreateAdd(id,
                               builder.CreateMul(outer, position(reader, GlobalSize, dimension)));
    return id;
  }
  default:
    return nullptr;
  }
}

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
