// mergeSpecConstants of Transforms.h. The translator makes a constant for each call of
// __spirv_SpecConstant, and a driver may set only one of those with the same id.

#include "SPIRV/Transforms.h"

#include <fmt/core.h>

namespace clc::spirv {

Status mergeSpecConstants(Module &module, std::string_view name) {
  Index index(module);
  std::unordered_map<Word, const Instruction *> firstWithSpecId;
  std::unordered_map<Id, Id> replacements;
  std::unordered_set<Word> clashes;
  Diagnostics errors;
  for (const Instruction &constant : module.globals) {
    const Instruction *decoration = index.decoration(constant.result, spv::Decoration::SpecId);
    if (!decoration)
      continue;
    Word specId = decoration->operand(2);
    auto [entry, isFirst] = firstWithSpecId.emplace(specId, &constant);
    if (isFirst)
      continue;
    const Instruction &first = *entry->second;
    if (first.opcode == constant.opcode && first.type == constant.type &&
        first.operands == constant.operands)
      replacements[constant.result] = first.result;
    else if (clashes.insert(specId).second)
      errors.push_back(inputError(
          name, fmt::format("specialization constant {} is used with two different {}", specId,
                            first.type == constant.type ? "defaults" : "types")));
  }
  if (!errors.empty())
    return errors;

  replaceUses(module, replacements);
  std::erase_if(module.globals,
                [&](const Instruction &global) { return replacements.contains(global.result); });
  for (auto section : {&Module::names, &Module::decorations})
    std::erase_if(module.*section, [&](const Instruction &instruction) {
      return replacements.contains(instruction.operand(0));
    });
  return ok();
}

} // namespace clc::spirv
