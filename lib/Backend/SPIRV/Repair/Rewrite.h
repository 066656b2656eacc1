// For repairs that put other instructions around one.

#ifndef CLC_BACKEND_SPIRV_REPAIR_REWRITE_H
#define CLC_BACKEND_SPIRV_REPAIR_REWRITE_H

#include "SPIRV/Index.h"

#include <functional>

namespace clc::backend {

using namespace spirv;

/// For rebuilding the globals with a type at their head. Appends it to `globals`: the module's own,
/// which is moved, or else a new one.
Id hoistType(Module &module, Instructions &globals, Instruction type);

/// Collects what replaces one instruction. The module stays as it was until all are collected.
class Rewriter {
public:
  explicit Rewriter(Module &module) : index(module), module(module) {}

  /// The id of a type or constant, which is added if the module lacks it.
  Id global(Instruction wanted);
  Id integerType(Word bits) { return global({spv::Op::OpTypeInt, 0, 0, {literal(bits), {}}}); }
  Id pointerType(Operand storageClass, Id pointee) {
    return global({spv::Op::OpTypePointer, 0, 0, {storageClass, idOperand(pointee)}});
  }

  /// Appends an instruction; one with a type and no result gets a new id, which is returned.
  Id emit(Instruction instruction);
  Operand bitcast(Id type, Operand value) {
    return idOperand(emit({spv::Op::OpBitcast, type, 0, {value}}));
  }

  const Index index;

private:
  friend void rewriteEach(Module &, const std::function<bool(const Instruction &)> &,
                          const std::function<void(Rewriter &, Instruction)> &);

  Module &module;
  Instructions addedGlobals;
  Instructions emitted;
};

/// Calls `rewrite` with a copy of each instruction in a function that `isCandidate` accepts, and
/// puts in its place what was emitted, if anything was.
void rewriteEach(Module &module, const std::function<bool(const Instruction &)> &isCandidate,
                 const std::function<void(Rewriter &, Instruction)> &rewrite);

} // namespace clc::backend

#endif
