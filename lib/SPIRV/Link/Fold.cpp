#include "SPIRV/Link/Fold.h"

#include "SPIRV/Link/DeadCode.h"
#include "SPIRV/Link/Evaluate.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace clc::spirv {
namespace {

using enum spv::Op;

class Folder {
public:
  Folder(Module &module, std::unordered_set<Id> changed);
  void run();

private:
  void foldGlobal(Instruction &global);
  const Scalar *valueOf(Id id) const;
  Id constantFor(Id type, Scalar value);
  std::optional<Scalar> compute(spv::Op opcode, Id type, std::span<const Operand> operands) const;
  Id simplify(const Instruction &instruction);
  Id simplifyLogical(const Instruction &instruction) const;
  bool foldBranch(Instruction &branch) const;
  bool foldOnce(Function &function);
  bool usesChanged(const Function &function) const;
  Id constantResult(const Function &function) const;

  Module &module;
  Id builtins = 0; ///< The import of OpenCL.std.
  /// Constants that were not before, and functions found to return one.
  std::unordered_set<Id> changed;
  std::unordered_map<Id, ScalarType> types;
  std::unordered_map<Id, Scalar> values;
  std::unordered_set<Id> specializable;
  std::map<std::pair<Id, std::uint64_t>, Id> constants; ///< By type and bits.
  std::unordered_set<Id> specialConversions;            ///< They saturate or round otherwise.
  std::unordered_map<Id, Id> constantResults;
  std::unordered_map<Id, Id> replacements;
};

Folder::Folder(Module &module, std::unordered_set<Id> changed)
    : module(module), changed(std::move(changed)) {
  for (const Instruction &decoration : module.decorations)
    if (auto kind = decoration.operand<spv::Decoration>(1);
        kind == spv::Decoration::SaturatedConversion || kind == spv::Decoration::FPRoundingMode)
      specialConversions.insert(decoration.operand(0));
  for (const Instruction &import : module.extInstImports)
    if (import.string(0) == "OpenCL.std")
      builtins = import.result;
}

const Scalar *Folder::valueOf(Id id) const {
  auto found = values.find(id);
  return found == values.end() ? nullptr : &found->second;
}

Id Folder::constantFor(Id type, Scalar value) {
  Id &id = constants[{type, value.bits}];
  if (!id) {
    id = module.newId();
    module.globals.push_back(makeConstant(id, type, value));
    values.emplace(id, value);
  }
  return id;
}

std::optional<Scalar> Folder::compute(spv::Op opcode, Id type,
                                      std::span<const Operand> operands) const {
  auto result = types.find(type);
  if (result == types.end())
    return std::nullopt;
  std::vector<Scalar> inputs;
  for (Operand operand : operands) {
    if (!operand.isId || !valueOf(operand.word))
      return std::nullopt;
    inputs.push_back(*valueOf(operand.word));
  }
  std::optional<std::uint64_t> bits = evaluate(opcode, result->second, inputs);
  return bits ? std::optional(Scalar{result->second, *bits}) : std::nullopt;
}

void Folder::foldGlobal(Instruction &global) {
  if (std::optional<ScalarType> type = scalarType(global))
    types.emplace(global.result, *type);

  if (global.opcode == OpSpecConstantOp && !specialConversions.contains(global.result))
    if (std::optional<Scalar> value = compute(global.operand<spv::Op>(0), global.type,
                                              std::span(global.operands).subspan(1))) {
      global = makeConstant(global.result, global.type, *value);
      changed.insert(global.result);
    }
  if (global.opcode == OpSpecConstantComposite &&
      std::ranges::none_of(global.operands,
                           [&](Operand part) { return specializable.contains(part.word); }))
    global.opcode = OpConstantComposite;

  bool isConstant = global.opcode == OpConstant || global.opcode == OpConstantNull ||
                    global.opcode == OpConstantTrue || global.opcode == OpConstantFalse;
  if (isConstant && types.contains(global.type)) {
    ScalarType type = types.at(global.type);
    Scalar value{type, constantBits(global) & type.mask()};
    values.emplace(global.result, value);
    constants.try_emplace({global.type, value.bits}, global.result);
  } else if (!isConstant && global.opcode != OpConstantComposite) {
    specializable.insert(global.result);
  }
}

/// One constant side of && or || is enough.
Id Folder::simplifyLogical(const Instruction &instruction) const {
  bool decisive = instruction.opcode == OpLogicalOr;
  for (std::size_t side : {0, 1})
    if (const Scalar *value = valueOf(instruction.operand(side)))
      return instruction.operand((value->bits != 0) == decisive ? side : 1 - side);
  return 0;
}

/// The one value that a phi can have, or 0.
Id onlyValueOf(const Instruction &phi) {
  Id only = 0;
  for (std::size_t i = 0; i < phi.operands.size(); i += 2) {
    if (phi.operand(i) == phi.result || phi.operand(i) == only)
      continue;
    if (only)
      return 0;
    only = phi.operand(i);
  }
  return only;
}

/// The value that can take the place of the instruction, or 0.
Id Folder::simplify(const Instruction &instruction) {
  switch (instruction.opcode) {
  case OpPhi:
    return onlyValueOf(instruction);
  case OpLogicalAnd:
  case OpLogicalOr:
    return simplifyLogical(instruction);
  case OpSelect: {
    const Scalar *condition = valueOf(instruction.operand(0));
    return condition ? instruction.operand(condition->bits ? 1 : 2) : 0;
  }
  case OpFunctionCall: {
    auto found = constantResults.find(instruction.operand(0));
    return found == constantResults.end() ? 0 : found->second;
  }
  default:
    if (specialConversions.contains(instruction.result))
      return 0;
    std::optional<Scalar> value =
        compute(instruction.opcode, instruction.type, instruction.operands);
    return value ? constantFor(instruction.type, *value) : 0;
  }
}

Id switchTarget(const Instruction &branch, Scalar selector) {
  std::size_t words = selector.type.width > 32 ? 2 : 1;
  for (std::size_t i = 2; i < branch.operands.size(); i += words + 1) {
    std::uint64_t high = words == 2 ? branch.operand(i + 1) : 0;
    if (((high << 32 | branch.operand(i)) & selector.type.mask()) == selector.bits)
      return branch.operand(i + words);
  }
  return branch.operand(1);
}

bool Folder::foldBranch(Instruction &branch) const {
  const Scalar *value = valueOf(branch.operand(0));
  if (!value || (branch.opcode != OpBranchConditional && branch.opcode != OpSwitch))
    return false;
  Id target = branch.opcode == OpSwitch ? switchTarget(branch, *value)
                                        : branch.operand(value->bits ? 1 : 2);
  branch = {OpBranch, 0, 0, {idOperand(target)}};
  return true;
}

bool Folder::foldOnce(Function &function) {
  bool progressed = false;
  for (Block &block : function.blocks) {
    for (Instruction &instruction : block.instructions) {
      forEachUse(instruction, [&](Id &used) {
        while (replacements.contains(used))
          used = replacements.at(used);
      });
      if (Id simpler = simplify(instruction)) {
        replacements.emplace(instruction.result, simpler);
        instruction = {};
        progressed = true;
      }
    }
    std::erase(block.instructions, Instruction{});
    progressed |= foldBranch(block.instructions.back());
  }
  return progressed;
}

bool Folder::usesChanged(const Function &function) const {
  bool found = false;
  forEachInstruction(function, [&](const Instruction &instruction) {
    forEachUse(instruction, [&](Id used) { found |= changed.contains(used); });
  });
  return found;
}

/// The constant that the function returns, if it does nothing else; otherwise 0.
Id Folder::constantResult(const Function &function) const {
  Id result = 0;
  for (const Block &block : function.blocks)
    for (const Instruction &instruction : block.instructions) {
      if (instruction.opcode == OpReturnValue)
        result = instruction.operand(0);
      else if (instruction.opcode != OpBranch && instruction.opcode != OpLine &&
               instruction.opcode != OpNoLine)
        return 0;
    }
  return valueOf(result) ? result : 0;
}

void Folder::run() {
  for (Instruction &global : module.globals)
    foldGlobal(global);

  while (!changed.empty()) {
    std::unordered_set<Id> nowConstant;
    for (Function &function : module.functions) {
      if (!usesChanged(function))
        continue;
      do
        removeUnreachableBlocks(function);
      while (foldOnce(function));
      removeUnusedValues(function, builtins);
      if (Id result = constantResult(function);
          result && constantResults.emplace(function.id(), result).second)
        nowConstant.insert(function.id());
    }
    changed = std::move(nowConstant);
  }
}

} // namespace

void foldDependents(Module &module, std::unordered_set<Id> changed) {
  Folder(module, std::move(changed)).run();
}

} // namespace clc::spirv
