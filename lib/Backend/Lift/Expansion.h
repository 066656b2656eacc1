// The ways to make an operation of simpler ones, which a back end picks from.

#ifndef CLC_BACKEND_LIFT_EXPANSION_H
#define CLC_BACKEND_LIFT_EXPANSION_H

#include "Backend/Lift/Conventions.h"

#include <llvm/IR/IntrinsicInst.h>

namespace clc::lift {

/// Each function adds instructions that give the operation's value. Those may need expanding too.
class Expansion {
public:
  Expansion(Builder &builder, llvm::Instruction &operation);

protected:
  llvm::Value *byLanes();
  /// For halves as floats, or for bits as words.
  llvm::Value *widened(llvm::Type *wide);
  /// A conversion to an integer.
  llvm::Value *saturate(bool isSigned);
  llvm::Value *copySign();
  bool testsClass() const;
  llvm::Value *testClass();

  Builder &builder;
  llvm::Instruction &operation;
  llvm::Type *type;
  llvm::IntrinsicInst *call; ///< Null for another operation.
  llvm::SmallVector<llvm::Value *> operands;

private:
  llvm::Value *repeated(llvm::ArrayRef<llvm::Value *> inputs, llvm::Type *result);
};

/// For a call on scalars of any width. Null for one that counts or reverses bits, or is unknown.
llvm::Value *expandIntegerIntrinsic(Builder &builder, llvm::IntrinsicInst &call);

/// For an error: the intrinsic or the opcode.
llvm::StringRef nameOfOperation(const llvm::Instruction &operation);

} // namespace clc::lift

#endif
