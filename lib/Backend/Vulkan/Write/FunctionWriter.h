// Writes one function, whose IR has been through all passes.

#ifndef CLC_BACKEND_VULKAN_WRITE_FUNCTIONWRITER_H
#define CLC_BACKEND_VULKAN_WRITE_FUNCTIONWRITER_H

#include "Backend/Vulkan/Write/Interface.h"

namespace clc::vulkan {

class FunctionWriter {
public:
  /// `ids` has those of all functions. The kernel is one that reaches this function.
  FunctionWriter(Output &output, Interface &interface, KernelInterface &kernel,
                 const llvm::DenseMap<const llvm::Function *, Id> &ids)
      : output(output), interface(interface), kernel(kernel), functionIds(ids) {}

  /// Returns the first instruction that SPIR-V has no form for, which is our fault; else null.
  const llvm::Instruction *write(const llvm::Function &function);

private:
  // Instructions.cpp
  Id idOf(const llvm::Value *value);
  Operand operand(const llvm::User &user, unsigned position) {
    return idOperand(idOf(user.getOperand(position)));
  }
  /// Without a type, the instruction has no result.
  Id emit(spv::Op opcode, Id type, Operands operands);
  void emitLine(const llvm::Instruction &instruction);
  /// Each of these returns the result; nothing for an instruction that it doesn't know.
  std::optional<Id> writeInstruction(const llvm::Instruction &instruction);
  std::optional<Id> writeArithmetic(const llvm::Instruction &instruction);
  Id writeComparison(const llvm::CmpInst &comparison);
  Id writeConversion(const llvm::CastInst &cast);
  Id writeCall(const llvm::CallInst &call);
  Id writeAccess(const llvm::Instruction &access);
  Id pointerTo(const llvm::Value &place, llvm::Type *type,
               std::optional<spv::Decoration> access = {});
  Id arrayOf(const llvm::GlobalVariable &array, spv::StorageClass &storage);

  // Spelled.cpp
  std::optional<Id> writeSpelled(const llvm::CallInst &call, const Spelling &spelling);
  std::optional<Id> writeVerbatim(const llvm::CallInst &call, const Spelling &spelling);
  Id loadWord(Id variable, spv::StorageClass storage, std::initializer_list<unsigned> path);
  Id loadPassed(unsigned offset, llvm::Type *type);
  Id loadBuiltin(spv::BuiltIn which, unsigned lane);
  Id writeImageUse(const llvm::CallInst &call, const Spelling &spelling);

  Output &output;
  Interface &interface;
  KernelInterface &kernel;
  const llvm::DenseMap<const llvm::Function *, Id> &functionIds;
  spirv::Function made;
  spirv::Instructions variables;
  llvm::DenseMap<const llvm::Value *, Id> ids;
  const llvm::Function *function = nullptr;
  const llvm::DILocation *line = nullptr;
};

} // namespace clc::vulkan

#endif
