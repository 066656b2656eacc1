// Writes one function. Each file of this folder has one family of its instructions.

#ifndef CLC_BACKEND_PTX_WRITE_FUNCTIONWRITER_H
#define CLC_BACKEND_PTX_WRITE_FUNCTIONWRITER_H

#include "Backend/PTX/Conventions.h"
#include "Backend/PTX/Write/Code.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace clc::ptx {

/// Such as ".global". Empty for the generic space.
llvm::StringRef spaceName(unsigned space);

/// All before the body, or before the semicolon of a declaration.
std::string signatureOf(const llvm::Function &function);

class FunctionWriter {
public:
  explicit FunctionWriter(llvm::Function &function)
      : function(function), layout(function.getParent()->getDataLayout()),
        flushesDenormals(function.hasFnAttribute(flushAttribute)) {}

  std::string writeBody();

private:
  /// What stands in brackets: a register or a name, and an offset.
  struct Address {
    std::string base;
    std::int64_t offset = 0;
  };

  // Flow.cpp
  void findNextValues();
  void writeBlock(llvm::BasicBlock &block, bool isHeader);
  void leave(llvm::Instruction &terminator);
  /// Gives the phis their values. Without an instruction, it falls through.
  void jump(const llvm::BasicBlock *from, const llvm::BasicBlock *to,
            const std::string &instruction);
  /// The cases are in ascending order.
  void branchOn(const Parts &value, llvm::ArrayRef<llvm::SwitchInst::CaseHandle> cases,
                const llvm::SwitchInst &choice);
  const Parts &inputsOf(const llvm::PHINode &phi);
  std::string labelOf(const llvm::BasicBlock *block);

  // Values.cpp
  Parts partsOf(llvm::Value *value);
  Part partOf(llvm::Value *scalar) { return partsOf(scalar).front(); }
  Parts write(llvm::Instruction &operation);
  Parts choose(const Part &condition, Parts first, const Parts &second);
  Parts onMember(llvm::Instruction &operation);
  Parts onElement(llvm::Instruction &operation);
  /// Reports it, and gives registers for its result.
  Parts refuse(const llvm::Value &operation, const llvm::Twine &problem);

  // Arithmetic.cpp
  std::string floatType(Shape shape) const;
  Part onFloats(llvm::Instruction &operation);
  Part onIntegers(llvm::Instruction &operation);
  /// Of 64 bits.
  Part multiply(llvm::Value *left, llvm::Value *right);
  Part compare(llvm::CmpInst &comparison);
  Part convert(llvm::Instruction &cast);
  Parts intrinsic(llvm::IntrinsicInst &call);

  // Memory.cpp
  std::string declareStack();
  /// Empty unless the pointer is the start of a variable or a parameter, in its own space.
  std::optional<Address> symbolOf(const llvm::Value &pointer) const;
  Part plus(const Part &address, std::uint64_t offset);
  Part addressOfSymbol(const Address &symbol);
  /// Whether it is an address that costs at most an addition, which an access does for nothing.
  bool isComputedAtUse(const llvm::Value &value) const;
  Part offsetPointer(llvm::GEPOperator &pointer);
  Part castPointer(llvm::Value *pointer, unsigned from, unsigned to);
  Address addressOf(llvm::Value *pointer);
  /// Stores the parts of a scalar or a vector, or without any loads them.
  Parts access(const llvm::Twine &opcode, const Address &address, llvm::Type *type,
               llvm::Align alignment, const Parts &stored = {}, bool isSigned = false);
  Parts loadOrStore(llvm::Instruction &instruction);
  Parts atomic(llvm::Instruction &instruction);

  // Calls.cpp
  void loadParameters();
  void storeParameter(const std::string &name, const Parts &parts);
  Parts loadParameter(const std::string &name, llvm::Type *type);
  void returnValue(llvm::Value *value);
  Parts call(llvm::CallInst &call);

  // Assembly.cpp
  Parts assemble(llvm::CallInst &call, llvm::StringRef text, llvm::StringRef constraints);
  Parts callNvvm(llvm::CallInst &call);

  llvm::Function &function;
  const llvm::DataLayout &layout;
  const bool flushesDenormals;
  Code code;
  llvm::DenseMap<const llvm::Value *, Parts> values;
  /// A phi has registers for its predecessors to fill, so no edge needs a block of its own.
  llvm::DenseMap<const llvm::PHINode *, Parts> phiInputs;
  llvm::DenseMap<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>,
                 llvm::SmallVector<llvm::Use *>>
      edgeValues;
  /// What a phi gets for a loop's next round lives in the phi's input, or the assembler would keep
  /// both and copy in each round.
  llvm::DenseMap<const llvm::Value *, const llvm::PHINode *> nextValues;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> blockNumbers;
  llvm::DenseMap<const llvm::Value *, std::int64_t> stackOffsets;
  unsigned labelCount = 0; ///< Of those that start no block.
};

} // namespace clc::ptx

#endif
