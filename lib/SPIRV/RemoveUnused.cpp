// removeUnused of Transforms.h: mark what the roots reach, then sweep.

#include "SPIRV/Transforms.h"

#include <algorithm>
#include <utility>

namespace clc::spirv {
namespace {

using enum spv::Op;

std::vector<bool> markLive(const Module &module) {
  Index index(module);
  std::vector<bool> live(module.bound);
  std::vector<Id> pending;
  auto mark = [&](Id id) {
    if (!live[id])
      pending.push_back(id);
    live[id] = true;
  };
  auto markUses = [&](const Instruction &instruction) { forEachUse(instruction, mark); };

  for (const Instruction &entryPoint : module.entryPoints)
    mark(entryPoint.operand(1));
  std::ranges::for_each(module.executionModes, markUses);
  for (const Instruction &decoration : module.decorations) {
    auto linkage = linkageIn(decoration);
    if ((linkage && linkage->type != spv::LinkageType::Import) ||
        (decoration.opcode == OpDecorate &&
         decoration.operand<spv::Decoration>(1) == spv::Decoration::SpecId))
      mark(decoration.operand(0));
  }
  // Debug information stays, but keeps no code or data alive.
  for (const Instruction &global : module.globals) {
    if (!isDebugInfo(global, index))
      continue;
    live[global.result] = true;
    forEachUse(global, [&](Id id) {
      spv::Op opcode = index.definition(id).opcode;
      if (opcode != OpFunction && opcode != OpVariable && opcode != OpExtInst)
        mark(id);
    });
  }

  while (!pending.empty()) {
    Id id = pending.back();
    pending.pop_back();
    if (const Function *function = index.function(id)) {
      for (const Block &block : function->blocks)
        live[block.label] = true;
      forEachInstruction(*function, [&](const Instruction &instruction) {
        live[instruction.result] = true;
        markUses(instruction);
      });
    } else {
      markUses(index.definition(id));
    }
  }
  for (const Instruction &decoration : module.decorations)
    if (decoration.opcode == OpDecorateId && live[decoration.operand(0)])
      markUses(decoration);
  for (; !pending.empty(); pending.pop_back())
    live[index.definition(pending.back()).type] = true;
  return live;
}

/// Makes debug information say DebugInfoNone where it named something that is gone.
void forgetInDebugInfo(Module &module, const std::vector<bool> &live) {
  constexpr Word debugInfoNone = 0;
  auto isGone = [&](Operand operand) { return operand.isId && !live[operand.word]; };
  std::unordered_map<Id, Id> noneOfSet;
  for (Instruction &global : std::exchange(module.globals, {})) {
    if (global.opcode == OpExtInst && std::ranges::any_of(global.operands, isGone)) {
      Id &none = noneOfSet[global.operand(0)];
      if (!none) {
        none = module.newId();
        module.globals.push_back(
            {OpExtInst, global.type, none, {global.operands[0], literal(debugInfoNone)}});
      }
      std::ranges::replace_if(global.operands, isGone, idOperand(none));
    }
    module.globals.push_back(std::move(global));
  }
}

} // namespace

void removeUnused(Module &module) {
  std::vector<bool> live = markLive(module);
  for (auto section : {&Module::extInstImports, &Module::strings})
    for (const Instruction &kept : module.*section)
      live[kept.result] = true;

  std::erase_if(module.functions, [&](const Function &function) { return !live[function.id()]; });
  std::erase_if(module.globals, [&](const Instruction &global) {
    if (global.opcode == OpTypeForwardPointer)
      return !live[global.operand(0)];
    return global.result && !live[global.result];
  });
  auto targetIsGone = [&](const Instruction &instruction) { return !live[instruction.operand(0)]; };
  std::erase_if(module.names, targetIsGone);
  std::erase_if(module.decorations, targetIsGone);
  for (Instruction &entryPoint : module.entryPoints)
    std::erase_if(entryPoint.operands,
                  [&](Operand operand) { return operand.isId && !live[operand.word]; });
  forgetInDebugInfo(module, live);
}

} // namespace clc::spirv
