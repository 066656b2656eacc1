// What is NVIDIA's in reading a module.

#ifndef CLC_BACKEND_PTX_TARGET_H
#define CLC_BACKEND_PTX_TARGET_H

#include "Backend/Lift/Reader.h"
#include "Backend/PTX/Conventions.h"
#include "Backend/PTX/Targets/Targets.h"
#include "Worker/Job.h"

namespace clc::ptx {

class Target final : public lift::Target {
public:
  Target(const Job &job, AddressSpace constants)
      : job(job), generation(generationIn(job.options.buildFlags)), constants(constants) {}

  const char *name() const override { return "PTX"; }
  AddressSpace constantSpace() const override { return constants; }
  void declareKernel(Reader &reader, const spirv::Function &from, llvm::Function &to) override;
  llvm::Value *readNatively(Reader &reader, const Instruction &instruction) override;
  llvm::Value *position(Reader &reader, spv::BuiltIn which, unsigned dimension) override;
  llvm::Value *read(Reader &reader, const Instruction &instruction) override;
  llvm::Value *callInlineAssembly(Reader &reader, const Instruction &call,
                                  const spirv::InlineAssembly &assembly) override;
  llvm::Value *settable(Reader &reader, spirv::Word id, llvm::ConstantInt &preset) override;
  llvm::Value *sampler(Reader &reader, spv::SamplerAddressingMode addressing, bool isNormalized,
                       bool isLinear) override;
  llvm::Value *roundToFloat(Reader &reader, llvm::Value *from, llvm::Type *to,
                            spv::FPRoundingMode rounding, bool isSigned) override;
  llvm::Value *castFromGeneric(Reader &reader, llvm::Value *from, llvm::Type *to) override;
  llvm::Value *fence(Reader &reader, spv::Scope reach, spirv::Word memory) override;
  llvm::Value *barrier(Reader &reader, spv::Scope group, spv::Scope reach,
                       spirv::Word memory) override;
  llvm::Value *updateAtomically(Reader &reader, llvm::AtomicRMWInst::BinOp kind,
                                llvm::Value *pointer, llvm::Value *operand) override;
  bool hasAtomicLoadsAndStores() const override { return false; }

private:
  const Job &job;
  const unsigned generation;
  const AddressSpace constants;
};

llvm::Value *readGroup(Reader &reader, const Instruction &instruction);
llvm::Value *readImageAccess(Reader &reader, const Instruction &instruction);

} // namespace clc::ptx

#endif
