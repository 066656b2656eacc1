#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/ReservedNames.h"

namespace clc::backend {
namespace {

using enum spv::Op;

void inlineCall(Rewriter &rewriter, const Instruction &call) {
  const Instructions &body = rewriter.index.function(call.operand(0))->blocks.front().instructions;
  Id returned = body.back().operand(0);
  std::unordered_map<Id, Id> copies;
  for (Instruction instruction : std::span(body).first(body.size() - 1)) {
    forEachUse(instruction, [&](Id &id) { id = copies.contains(id) ? copies[id] : id; });
    Id original = instruction.result;
    instruction.result = original == returned ? call.result : 0;
    copies[original] = rewriter.emit(std::move(instruction));
  }
}

} // namespace

void inlineGetters(Module &module) {
  std::unordered_set<Id> getters;
  for (const Instruction &name : module.names)
    if (name.opcode == OpName && name.string(1).starts_with(getterName))
      getters.insert(name.operand(0));
  if (getters.empty())
    return;
  rewriteEach(
      module,
      [&](const Instruction &instruction) {
        return instruction.opcode == OpFunctionCall && getters.contains(instruction.operand(0));
      },
      inlineCall);
}

} // namespace clc::backend
