// keepOnlyKernels and rebuildInterfaces of Transforms.h.

#include "SPIRV/Transforms.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// The function that `wrapper` hands its parameters to, if that is all it does; otherwise 0.
Id wrappedFunction(const Function &wrapper, const Index &index) {
  if (wrapper.blocks.size() != 1)
    return 0;
  const Instruction *call = nullptr;
  for (const Instruction &instruction : wrapper.blocks[0].instructions) {
    if (instruction.opcode == OpFunctionCall && !call)
      call = &instruction;
    else if (instruction.opcode != OpReturn && instruction.opcode != OpLine &&
             instruction.opcode != OpNoLine && !isDebugInfo(instruction, index))
      return 0;
  }
  if (!call || index.definition(call->type).opcode != OpTypeVoid ||
      !std::ranges::equal(std::span(call->operands).subspan(1), wrapper.parameters, {},
                          &Operand::word, &Instruction::result))
    return 0;
  return call->operand(0);
}

/// Moves into each entry point the body that only it calls. Returns whether there was one.
bool foldWrappers(Module &module) {
  std::unordered_map<Id, Function *> functions;
  std::vector<unsigned> uses(module.bound);
  for (Function &function : module.functions) {
    functions[function.id()] = &function;
    forEachInstruction(function, [&](const Instruction &instruction) {
      forEachUse(instruction, [&](Id id) { ++uses[id]; });
    });
  }

  std::unordered_map<Id, Id> replacements;
  std::unordered_map<Id, Id> movedNames;
  Index index(module);
  for (const Instruction &entryPoint : module.entryPoints) {
    Function &wrapper = *functions.at(entryPoint.operand(1));
    Id wrapped = wrappedFunction(wrapper, index);
    if (!wrapped || uses[wrapped] != 1 || functions.at(wrapped)->blocks.empty())
      continue;
    // A function of the user's that the kernel merely forwards to stays what it is.
    std::string kernel = entryPoint.string(2);
    if (withoutKernelPrefix(index.name(wrapped).value_or(kernel)) != kernel)
      continue;
    Function &body = *functions.at(wrapped);
    std::swap(wrapper.blocks, body.blocks);
    replacements[wrapped] = wrapper.id();
    for (std::size_t i = 0; i < body.parameters.size(); ++i) {
      replacements[body.parameters[i].result] = wrapper.parameters[i].result;
      if (!index.name(wrapper.parameters[i].result))
        movedNames[body.parameters[i].result] = wrapper.parameters[i].result;
    }
  }
  for (Instruction &name : module.names)
    if (auto moved = movedNames.find(name.operand(0)); moved != movedNames.end())
      name.operands[0].word = moved->second;
  replaceUses(module, replacements);
  return !replacements.empty();
}

} // namespace

void keepOnlyKernels(Module &module) {
  std::erase_if(module.decorations, [](const Instruction &decoration) {
    auto linkage = linkageIn(decoration);
    return linkage && linkage->type != spv::LinkageType::Import;
  });
  // Clang 21 and the translator each add a wrapper.
  do
    removeUnused(module);
  while (foldWrappers(module));
}

void rebuildInterfaces(Module &module) {
  Index index(module);
  ReferenceGraph graph(module, index);
  bool listsEveryVariable = module.version >= SpirvVersion{1, 4};
  for (Instruction &entryPoint : module.entryPoints) {
    entryPoint.operands.resize(entryPoint.afterString(2));
    for (Id id : graph.reachableFrom(entryPoint.operand(1))) {
      const Instruction &global = index.definition(id);
      if (global.opcode == OpVariable &&
          (listsEveryVariable || global.operand<spv::StorageClass>(0) == spv::StorageClass::Input))
        entryPoint.operands.push_back(idOperand(id));
    }
  }
}

} // namespace clc::spirv
