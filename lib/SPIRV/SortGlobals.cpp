// sortGlobals of Transforms.h.

#include "SPIRV/Transforms.h"

#include "Support/DepthFirst.h"

namespace clc::spirv {

std::vector<Id> sortGlobals(Module &module) {
  using enum spv::Op;
  std::vector<Instruction *> definitions(module.bound);
  std::vector<bool> isAnnounced(module.bound);
  for (Instruction &global : module.globals) {
    definitions[global.result] = &global;
    if (global.opcode == OpTypeForwardPointer)
      isAnnounced[global.operand(0)] = true;
  }

  DepthFirst<Instruction *> search([&](const Instruction *global) {
    std::vector<Instruction *> used;
    if (global->opcode != OpExtInst)
      forEachUse(*global, [&](Id id) {
        // Only a type may name a pointer that is merely announced.
        if (definitions[id] && (global->type || !isAnnounced[id]))
          used.push_back(definitions[id]);
      });
    return used;
  });
  std::vector<Id> cycle;
  search.onCycle = [&](std::span<Instruction *const> globals) {
    if (!cycle.empty())
      return;
    for (const Instruction *global : globals)
      if (global->opcode == OpVariable)
        cycle.push_back(global->result);
  };
  std::vector<Instruction *> order;
  search.onFinish = [&](Instruction *global) { order.push_back(global); };
  for (Instruction &global : module.globals)
    search.searchFrom(&global);

  Instructions sorted;
  sorted.reserve(order.size());
  for (Instruction *global : order)
    sorted.push_back(std::move(*global));
  module.globals = std::move(sorted);
  return cycle;
}

} // namespace clc::spirv
