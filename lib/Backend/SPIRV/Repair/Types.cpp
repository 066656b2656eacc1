#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/Transforms.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace clc::backend {
namespace {

using enum spv::Op;

bool isHandleType(spv::Op opcode) {
  return opcode == OpTypeSampler || isBetween(opcode, OpTypeEvent, OpTypePipe);
}

} // namespace

void mergeRepeatedHandleTypes(Module &module) {
  std::unordered_map<Id, Id> replacements;
  std::unordered_set<Id> involved;
  std::map<std::vector<Word>, Id> first;
  for (const Instruction &type : module.globals) {
    // Pointers and functions that name handles are repeated with them.
    bool namesHandle = (type.opcode == OpTypePointer || type.opcode == OpTypeFunction) &&
                       std::ranges::any_of(type.operands, [&](Operand part) {
                         return part.isId && involved.contains(part.word);
                       });
    if (!isHandleType(type.opcode) && !namesHandle)
      continue;
    involved.insert(type.result);
    std::vector<Word> key = {static_cast<Word>(type.opcode)};
    for (Operand part : type.operands)
      key.push_back(part.isId && replacements.contains(part.word) ? replacements[part.word]
                                                                  : part.word);
    if (auto [earlier, isNew] = first.try_emplace(key, type.result); !isNew)
      replacements[type.result] = earlier->second;
  }
  // removeUnused takes the repeated ones away.
  if (!replacements.empty())
    replaceUses(module, replacements);
}

} // namespace clc::backend
