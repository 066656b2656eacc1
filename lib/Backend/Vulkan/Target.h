// What is Vulkan's in reading a module.

#ifndef CLC_BACKEND_VULKAN_TARGET_H
#define CLC_BACKEND_VULKAN_TARGET_H

#include "Backend/Lift/Reader.h"
#include "Backend/Vulkan/Conventions.h"
#include "Target/Target.h"

namespace clc::vulkan {

/// How the host hands over an argument.
struct ArgumentPlace {
  /// Of a value or a buffer's address, among those of its kernel.
  unsigned offset = 0;
  unsigned size = 0;
  unsigned handleKind = ArgumentSampler;
};

class Target final : public lift::Target {
public:
  explicit Target(const VulkanTarget &device) : device(device) {}

  const char *name() const override { return "Vulkan"; }
  void declareKernel(Reader &reader, const spirv::Function &from, llvm::Function &to) override;
  llvm::Value *read(Reader &reader, const Instruction &instruction) override;
  llvm::Value *callInlineAssembly(Reader &, const Instruction &,
                                  const spirv::InlineAssembly &) override {
    return nullptr;
  }
  llvm::Value *settable(Reader &reader, spirv::Word id, llvm::ConstantInt &preset) override;
  llvm::Value *sampler(Reader &reader, spv::SamplerAddressingMode addressing, bool isNormalized,
                       bool isLinear) override;
  llvm::Value *roundToFloat(Reader &reader, llvm::Value *from, llvm::Type *to,
                            spv::FPRoundingMode rounding, bool isSigned) override;
  llvm::Value *castFromGeneric(Reader &reader, llvm::Value *from, llvm::Type *to) override {
    return reader.builder.CreateAddrSpaceCast(from, to);
  }
  llvm::Value *fence(Reader &reader, spv::Scope reach, spirv::Word memory) override;
  llvm::Value *barrier(Reader &reader, spv::Scope group, spv::Scope reach,
                       spirv::Word memory) override;
  llvm::Value *updateAtomically(Reader &, llvm::AtomicRMWInst::BinOp, llvm::Value *,
                                llvm::Value *) override {
    return nullptr;
  }
  bool hasAtomicLoadsAndStores() const override { return true; }

  const VulkanTarget &device;
  /// By the kernel's name.
  llvm::StringMap<std::vector<ArgumentPlace>> arguments;
};

unsigned kindOfImage(const Instruction &type);
llvm::Value *readImageAccess(Reader &reader, const Instruction &instruction);
llvm::Value *readGroup(Reader &reader, const Instruction &instruction, const VulkanTarget &device);

/// Converts a scalar to a float type that may not hold it, by the library.
llvm::Value *roundInSoftware(Builder &builder, llvm::Value *from, llvm::Type *to,
                             spv::FPRoundingMode rounding, bool isSigned);

} // namespace clc::vulkan

#endif
