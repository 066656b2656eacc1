// What all back ends need to read an instruction of a work-group or a sub-group.

#ifndef CLC_BACKEND_LIFT_COLLECTIVE_H
#define CLC_BACKEND_LIFT_COLLECTIVE_H

#include "Backend/Lift/Reader.h"

namespace clc::lift {

/// How two values become one in a reduction or a scan.
struct Combination {
  spv::Op uniform;
  spv::Op nonUniform;
  llvm::Instruction::BinaryOps binary; ///< Unless there is an intrinsic.
  llvm::Intrinsic::ID intrinsic = llvm::Intrinsic::not_intrinsic;
};

/// The libraries move all values as 64 bits.
llvm::Value *toBits(llvm::IRBuilder<> &builder, llvm::Value *value);
llvm::Value *fromBits(llvm::IRBuilder<> &builder, llvm::Value *bits, llvm::Type *type);
llvm::Constant *identityOf(const Combination &combination, llvm::Type *type);
/// A function from the bits of two values to those of one.
llvm::Function *makeCombiner(llvm::Module &module, const Combination &combination,
                             llvm::Type *type);

/// An instruction whose first operand is its scope.
class Collective {
public:
  Collective(Reader &reader, const Instruction &instruction)
      : reader(reader), builder(reader.builder), instruction(instruction),
        isOfSubGroup(reader.index.constantValue(instruction.operand(0)) ==
                     static_cast<unsigned>(spv::Scope::Subgroup)) {}

  /// Nothing unless the instruction is a reduction or a scan.
  std::optional<Combination> combination() const;
  spv::GroupOperation kind() const;
  llvm::Value *combined() { return operand(isVote() ? 1 : 2); }

  llvm::Value *broadcastInGroup();
  llvm::Value *copy();

  llvm::Value *call(const char *function, llvm::ArrayRef<llvm::Value *> arguments = {}) {
    return callLibrary(builder, function, reader.type(instruction.type), arguments);
  }
  llvm::Value *operand(std::size_t position) { return reader.operand(instruction, position); }
  llvm::Value *number(std::size_t position) {
    return builder.CreateZExtOrTrunc(operand(position), builder.getInt32Ty());
  }

protected:
  bool isVote() const {
    return instruction.opcode == spv::Op::OpGroupAll || instruction.opcode == spv::Op::OpGroupAny;
  }
  /// Calls the library with the bits of each lane, whether their upper half counts, and the rest.
  llvm::Value *onBits(const char *function, llvm::Value *value, llvm::ArrayRef<llvm::Value *> rest);
  /// Local memory for 32 values.
  llvm::Value *scratch();

  Reader &reader;
  llvm::IRBuilder<> &builder;
  const Instruction &instruction;
  bool isOfSubGroup;
};

} // namespace clc::lift

#endif
