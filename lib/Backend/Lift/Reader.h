// The state of reading one module, and the readers of each family of instructions.

#ifndef CLC_BACKEND_LIFT_READER_H
#define CLC_BACKEND_LIFT_READER_H

#include "Backend/Lift/Target.h"
#include "SPIRV/Index.h"
#include "Support/Diagnostics.h"
#include "Transforms/Lines.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>

namespace clc::lift {

using spirv::Id;
using spirv::Instruction;
using Values = llvm::SmallVector<llvm::Value *>;

/// The memory for a struct that is passed by value.
struct ByValue {
  llvm::Type *type;
  llvm::Align alignment;
};

class Reader {
public:
  Reader(const spirv::Module &input, std::string fileName, llvm::Module &output, Target &target)
      : input(input), index(input), output(output), target(target), builder(output.getContext()),
        fileName(std::move(fileName)) {}

  // Functions.cpp
  /// A new function of that name, whose body the next call of readBodies fills.
  llvm::Function *declare(const spirv::Function &function, const llvm::Twine &name);
  llvm::Function *callee(Id id);
  void readBodies();
  /// Nothing for other parameters.
  std::optional<ByValue> byValue(const Instruction &parameter);
  /// In the function that is being read.
  llvm::AllocaInst *addVariable(llvm::Type *contents);
  /// Reports at the current line. The result stands in for the instruction's.
  llvm::Value *refuse(const Instruction &instruction, const llvm::Twine &problem);
  void report(const llvm::Twine &problem);
  /// As in "pipes can't be compiled to PTX".
  std::string impossible(const llvm::Twine &what) const {
    return (what + " can't be compiled to " + target.name()).str();
  }

  // Values.cpp
  llvm::Type *type(Id id);
  /// The type to which the value `pointer` points.
  llvm::Type *pointee(Id pointer) { return type(index.typeOf(pointer).operand(1)); }
  llvm::Value *value(Id id);
  llvm::Value *operand(const Instruction &instruction, std::size_t position) {
    return value(instruction.operand(position));
  }
  /// Those from `first` on.
  Values operands(const Instruction &instruction, std::size_t first = 0);
  llvm::Value *compose(llvm::Type *type, llvm::ArrayRef<llvm::Value *> parts);
  /// Calls `each` with the scalars of each lane. Arguments that are no vectors go to every lane.
  llvm::Value *mapLanes(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments,
                        llvm::function_ref<llvm::Value *(Values &lane, unsigned number)> each);

  const llvm::DataLayout &layout() const { return output.getDataLayout(); }
  /// What an instruction without a result or an effect is read as.
  llvm::Value *nothing() { return builder.getTrue(); }

  const spirv::Module &input;
  const spirv::Index index;
  llvm::Module &output;
  Target &target;
  llvm::IRBuilder<> builder;
  std::string currentKernel;
  Diagnostics errors;
  /// Set if the IR shall have source lines.
  std::unique_ptr<transforms::Lines> lines;

private:
  void readBody(const spirv::Function &from, llvm::Function &to);
  llvm::Value *read(const Instruction &instruction);
  llvm::Value *readControlFlow(const Instruction &instruction);
  llvm::BasicBlock *block(Id id) { return llvm::cast<llvm::BasicBlock>(locals.lookup(id)); }

  llvm::Type *makeType(const Instruction &definition);
  llvm::Value *makeGlobal(const Instruction &definition);
  llvm::Value *makeVariable(const Instruction &definition);
  llvm::Value *makeBuiltinVariable(const Instruction &definition, spv::BuiltIn which);
  llvm::Value *makeSettable(const Instruction &definition, llvm::Constant *preset);

  std::string fileName;
  llvm::DenseMap<Id, llvm::Type *> types;
  llvm::DenseMap<Id, llvm::Constant *> constants;
  std::vector<std::pair<const spirv::Function *, llvm::Function *>> unread;

  // Of the function that is being read.
  const Instruction *currentLine = nullptr;
  llvm::DenseMap<Id, llvm::Value *> locals;
  /// Ends the block before the first, which computes the globals that are no constants to LLVM.
  llvm::Instruction *endOfPrologue = nullptr;
};

// Each of these returns null for an instruction of another family.
llvm::Value *readArithmetic(Reader &reader, const Instruction &instruction);
llvm::Value *readAtomic(Reader &reader, const Instruction &instruction);
llvm::Value *readConversion(Reader &reader, const Instruction &instruction);
llvm::Value *readExtended(Reader &reader, const Instruction &instruction);
llvm::Value *readImage(Reader &reader, const Instruction &instruction);
llvm::Value *readMemory(Reader &reader, const Instruction &instruction);

/// Converts floats, or with `isSigned` given integers, to the floats of `to`.
llvm::Value *convertToFloat(Reader &reader, llvm::Value *from, llvm::Type *to,
                            spv::FPRoundingMode rounding, bool isSigned = false);

} // namespace clc::lift

#endif
