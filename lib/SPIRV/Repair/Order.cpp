// orderGlobals of Repair.h.

#include "SPIRV/Index.h"
#include "SPIRV/Repair/Repair.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

class Sorter {
public:
  explicit Sorter(const Module &module) {
    for (const Instruction &global : module.globals) {
      if (global.opcode == OpTypeForwardPointer) {
        sorted.push_back(global);
        announced.insert(global.operand(0));
      } else {
        waiting[global.result] = &global;
      }
    }
  }

  void add(const Instruction &global) {
    if (global.opcode == OpTypeForwardPointer || (global.result && !waiting.erase(global.result)))
      return;
    // Debug information has cycles, and an order of its own.
    if (global.opcode != OpExtInst)
      forEachUse(global, [&](Id id) {
        if (auto used = waiting.find(id); used != waiting.end() && !mayComeLater(global, id))
          add(*used->second);
      });
    sorted.push_back(global);
  }

  Instructions sorted;

private:
  bool mayComeLater(const Instruction &user, Id id) const {
    return !user.type && announced.contains(id);
  }

  std::unordered_map<Id, const Instruction *> waiting;
  std::unordered_set<Id> announced;
};

} // namespace

void orderGlobals(Module &module) {
  if (std::ranges::count(module.globals, OpSpecConstantOp, &Instruction::opcode) == 0)
    return;
  Sorter sorter(module);
  for (const Instruction &global : module.globals)
    sorter.add(global);
  module.globals = std::move(sorter.sorted);
}

} // namespace clc::spirv
