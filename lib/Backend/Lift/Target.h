// What the reader must ask of the back end for which it reads.

#ifndef CLC_BACKEND_LIFT_TARGET_H
#define CLC_BACKEND_LIFT_TARGET_H

#include "Backend/Lift/Conventions.h"
#include "SPIRV/InlineAssembly.h"
#include "SPIRV/Module.h"

namespace clc::lift {

class Reader;

class Target {
public:
  virtual ~Target() = default;

  /// As messages have it.
  virtual const char *name() const = 0;
  /// Where OpenCL's `constant` memory lies.
  virtual AddressSpace constantSpace() const { return ConstSpace; }
  /// Called before the kernel's body is read.
  virtual void declareKernel(Reader &reader, const spirv::Function &from, llvm::Function &to) = 0;
  /// Null where the reader's own way will do.
  virtual llvm::Value *readNatively(Reader &, const spirv::Instruction &) { return nullptr; }
  /// A builtin variable's lane, in 64 bits. Null where the library has a function for it.
  virtual llvm::Value *position(Reader &, spv::BuiltIn, unsigned /*dimension*/) { return nullptr; }
  /// Images, and what groups do together. Null for any other instruction.
  virtual llvm::Value *read(Reader &reader, const spirv::Instruction &instruction) = 0;
  /// Null if the target has none.
  virtual llvm::Value *callInlineAssembly(Reader &reader, const spirv::Instruction &call,
                                          const spirv::InlineAssembly &assembly) = 0;

  /// The bits of a specialization constant, in the type of `preset`.
  virtual llvm::Value *settable(Reader &reader, spirv::Word id, llvm::ConstantInt &preset) = 0;
  /// A sampler with the properties that OpConstantSampler has as operands.
  virtual llvm::Value *sampler(Reader &reader, spv::SamplerAddressingMode addressing,
                               bool isNormalized, bool isLinear) = 0;
  /// Converts a scalar of 32 or 64 bits, which may not fit, by another rule than the nearest.
  virtual llvm::Value *roundToFloat(Reader &reader, llvm::Value *from, llvm::Type *to,
                                    spv::FPRoundingMode rounding, bool isSigned) = 0;
  virtual llvm::Value *castFromGeneric(Reader &reader, llvm::Value *from, llvm::Type *to) = 0;

  /// `memory` is a mask of SPIR-V's memory semantics.
  virtual llvm::Value *fence(Reader &reader, spv::Scope reach, spirv::Word memory) = 0;
  virtual llvm::Value *barrier(Reader &reader, spv::Scope group, spv::Scope reach,
                               spirv::Word memory) = 0;
  /// Null where LLVM's own instruction will do.
  virtual llvm::Value *updateAtomically(Reader &reader, llvm::AtomicRMWInst::BinOp kind,
                                        llvm::Value *pointer, llvm::Value *operand) = 0;
  /// If not, they become volatile ones.
  virtual bool hasAtomicLoadsAndStores() const = 0;
};

} // namespace clc::lift

#endif
