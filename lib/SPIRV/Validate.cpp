// Runs SPIRV-Tools' validator, and spares it what it gets wrong or takes too long for.

#include "SPIRV/Binary.h"
#include "SPIRV/Dominators.h"
#include "SPIRV/Index.h"
#include "SPIRV/Tools.h"

#include <memory>

namespace clc::spirv {
namespace {

/// Of one function. Below this, the validator's walks cost less than a copy of the module.
constexpr std::size_t manyBlocks = 1024;

/// SPIRV-Tools before 2024.2 takes a module that reads a clock for a shader, and refuses its
/// branches. It is shown an undefined value of the same type in the place of each reading.
void hideClocksFromOldValidator(std::vector<Word> &words) {
  if (std::string_view(spvSoftwareVersionString()) >= "v2024.2")
    return;
  auto head = [](spv::Op opcode, Word size) { return size << spv::WordCountShift | Word(opcode); };
  forEachRawInstruction(words, [&](spv::Op opcode, std::span<Word> raw) {
    if (opcode == spv::Op::OpCapability && raw.size() == 2 &&
        raw.back() == Word(spv::Capability::ShaderClockKHR)) {
      raw.back() = Word(spv::Capability::Kernel);
    } else if (opcode == spv::Op::OpReadClockKHR && raw.size() == 4) {
      raw.front() = head(spv::Op::OpUndef, 3);
      raw.back() = head(spv::Op::OpNop, 1);
    }
  });
}

bool hasLongFunction(const std::vector<Word> &words) {
  std::size_t blocks = 0;
  std::size_t most = 0;
  forEachRawInstruction(words, [&](spv::Op opcode, auto) {
    blocks = opcode == spv::Op::OpFunction ? 0 : blocks + (opcode == spv::Op::OpLabel);
    most = std::max(most, blocks);
  });
  return most >= manyBlocks;
}

/// For each use of a value, the validator walks up the tree of dominators to its definition, which
/// takes time that grows with the square of a long function. So where we find that the definition
/// dominates a use in another block, the validator is shown an undefined value of the same type.
class DistantUses {
public:
  explicit DistantUses(Module &module)
      : module(module), index(module),
        hasAddresses(module.memoryModel.front().operand<spv::AddressingModel>(0) ==
                         spv::AddressingModel::Physical32 ||
                     module.memoryModel.front().operand<spv::AddressingModel>(0) ==
                         spv::AddressingModel::Physical64) {}

  /// Returns the undefined values, which belong among the globals.
  Instructions hide() {
    for (Function &function : module.functions)
      if (function.blocks.size() >= manyBlocks)
        hideIn(function);
    return std::move(added);
  }

private:
  void hideIn(Function &function) {
    Dominators dominators(function);
    std::unordered_map<Id, Id> homes;
    for (const Block &block : function.blocks)
      for (const Instruction &instruction : block.instructions)
        if (mayBeUndefined(instruction))
          homes[instruction.result] = block.label;

    for (Block &block : function.blocks)
      for (Instruction &instruction : block.instructions) {
        if (isDebugInfo(instruction, index))
          continue;
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
          Operand &operand = instruction.operands[i];
          Id place =
              instruction.opcode == spv::Op::OpPhi ? instruction.operand(i + 1) : block.label;
          if (auto home = operand.isId ? homes.find(operand.word) : homes.end();
              home != homes.end() && home->second != place &&
              dominators.dominates(home->second, place))
            operand.word = undefined(index.definition(operand.word).type);
        }
      }
  }

  /// The validator has rules on where a sampled image and a logical pointer come from.
  bool mayBeUndefined(const Instruction &value) const {
    spv::Op type = index.definition(value.type).opcode;
    return value.type != 0 && type != spv::Op::OpTypeSampledImage &&
           (hasAddresses || type != spv::Op::OpTypePointer);
  }

  Id undefined(Id type) {
    Id &known = undefinedOfType[type];
    if (!known)
      known = added.emplace_back(Instruction{spv::Op::OpUndef, type, module.newId()}).result;
    return known;
  }

  Module &module;
  const Index index;
  const bool hasAddresses;
  std::unordered_map<Id, Id> undefinedOfType;
  Instructions added;
};

/// Nothing unless writing the module gives these very bytes, as reading it forgives some faults.
std::optional<std::vector<Word>> withoutDistantUses(std::string_view bytes) {
  Result<Module> module = readModule({}, bytes);
  if (!module || writeModule(*module) != bytes)
    return std::nullopt;
  Instructions added = DistantUses(*module).hide();
  module->globals.insert(module->globals.end(), added.begin(), added.end());
  return *toWords({}, writeModule(*module));
}

std::optional<std::string> findFault(std::vector<Word> words, std::optional<spv_target_env> api) {
  if (!api)
    hideClocksFromOldValidator(words);
  std::unique_ptr<spv_validator_options_t, decltype(&spvValidatorOptionsDestroy)> options(
      spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
  // Friendly names cost a pass over the module, and only an error would show them.
  spvValidatorOptionsSetFriendlyNames(options.get(), false);
  ToolsCall call = api ? ToolsCall(*api) : ToolsCall(versionOf(words));
  spv_const_binary_t binary{words.data(), words.size()};
  if (spvValidateWithOptions(call.context, options.get(), &binary, &call.diagnostic) == SPV_SUCCESS)
    return std::nullopt;
  return call.message();
}

Status validateFor(std::string_view name, std::string_view bytes,
                   std::optional<spv_target_env> api) {
  auto words = toWords(name, bytes);
  if (!words)
    return words.diagnostics();
  // Only the module itself can be refused, so that the message is about its own ids.
  if (hasLongFunction(*words))
    if (auto quicker = withoutDistantUses(bytes); quicker && !findFault(std::move(*quicker), api))
      return ok();
  if (std::optional<std::string> fault = findFault(std::move(*words), api))
    return inputError(name, "invalid SPIR-V module: " + *fault);
  return ok();
}

} // namespace

Status validate(std::string_view name, std::string_view bytes) {
  return validateFor(name, bytes, std::nullopt);
}

Status validateForVulkan(std::string_view name, std::string_view bytes, unsigned minorVersion) {
  return validateFor(name, bytes, minorVersion > 2 ? SPV_ENV_VULKAN_1_3 : SPV_ENV_VULKAN_1_2);
}

} // namespace clc::spirv
