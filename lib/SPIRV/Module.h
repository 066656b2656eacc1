// A SPIR-V module in memory, in the sections of its logical layout. The passes of this folder edit
// it directly; SPIRV-Tools does not install the headers of its own representation.

#ifndef CLC_SPIRV_MODULE_H
#define CLC_SPIRV_MODULE_H

#include "clc-tools/reflection.hpp"

#include <spirv/unified1/spirv.hpp11>

#include <string_view>
#include <type_traits>

namespace clc::spirv {

using Word = std::uint32_t;
using Id = std::uint32_t;

/// One word after an instruction's result. Strings and wide numbers take several.
struct Operand {
  Word word = 0;
  bool isId = false;

  bool operator==(const Operand &) const = default;
};

inline Operand idOperand(Id id) { return {id, true}; }
template <typename NumberOrEnum>
Operand literal(NumberOrEnum value) {
  return {static_cast<Word>(value), false};
}

struct Instruction {
  spv::Op opcode = spv::Op::OpNop;
  Id type = 0;   ///< 0 if it has none.
  Id result = 0; ///< 0 if it has none.
  std::vector<Operand> operands = {};

  bool operator==(const Instruction &) const = default;

  /// The operand word at `index`, or 0 past the end.
  template <typename T = Word>
  T operand(std::size_t index) const {
    return static_cast<T>(index < operands.size() ? operands[index].word : 0);
  }

  /// The string that starts at `index`.
  std::string string(std::size_t index) const;
  /// The index of the operand after the string that starts at `index`.
  std::size_t afterString(std::size_t index) const;
  void appendString(std::string_view text);
  void replaceString(std::size_t index, std::string_view text);
};

using Instructions = std::vector<Instruction>;

struct Block {
  Id label = 0;
  Instructions instructions; ///< The last one is the terminator.
};

struct Function {
  Instruction definition; ///< The OpFunction.
  Instructions parameters;
  std::vector<Block> blocks; ///< Empty for an import.

  Id id() const { return definition.result; }
};

struct Module {
  SpirvVersion version;
  Word generator = 0;
  Id bound = 1; ///< Every id is below this.

  Instructions capabilities;
  Instructions extensions;
  Instructions extInstImports;
  Instructions memoryModel;
  Instructions entryPoints;
  Instructions executionModes;
  Instructions strings; ///< OpString and the OpSource family.
  Instructions names;   ///< OpName and OpMemberName.
  Instructions processes;
  Instructions decorations;
  Instructions globals; ///< Types, constants, variables, and debug information among them.
  std::vector<Function> functions;

  Id newId() { return bound++; }
};

/// The sections before the functions, in order.
inline constexpr std::array moduleSections = {
    &Module::capabilities, &Module::extensions,     &Module::extInstImports, &Module::memoryModel,
    &Module::entryPoints,  &Module::executionModes, &Module::strings,        &Module::names,
    &Module::processes,    &Module::decorations,    &Module::globals};

/// Visits every instruction of a function or module, const or not, but the labels.
template <typename Parent, typename Visit>
void forEachInstruction(Parent &parent, Visit &&visit) {
  if constexpr (std::is_same_v<std::remove_const_t<Parent>, Module>) {
    for (auto section : moduleSections)
      for (auto &instruction : parent.*section)
        visit(instruction);
    for (auto &function : parent.functions)
      forEachInstruction(function, visit);
  } else {
    visit(parent.definition);
    for (auto &parameter : parent.parameters)
      visit(parameter);
    for (auto &block : parent.blocks)
      for (auto &instruction : block.instructions)
        visit(instruction);
  }
}

/// Visits the ids that an instruction refers to, its type included.
template <typename InstructionType, typename Visit>
void forEachUse(InstructionType &instruction, Visit &&visit) {
  if (instruction.type)
    visit(instruction.type);
  for (auto &operand : instruction.operands)
    if (operand.isId)
      visit(operand.word);
}

/// Whether an opcode is in a range, ends included.
inline bool isBetween(spv::Op opcode, spv::Op first, spv::Op last) {
  return first <= opcode && opcode <= last;
}

inline bool isFloatAtomic(spv::Op opcode) {
  using enum spv::Op;
  return opcode == OpAtomicFAddEXT || opcode == OpAtomicFMinEXT || opcode == OpAtomicFMaxEXT;
}

/// The operands of these start with a pointer, a scope and the memory semantics.
inline bool isAtomic(spv::Op opcode) {
  using enum spv::Op;
  return isBetween(opcode, OpAtomicLoad, OpAtomicXor) ||
         isBetween(opcode, OpAtomicFlagTestAndSet, OpAtomicFlagClear) || isFloatAtomic(opcode);
}

} // namespace clc::spirv

#endif
