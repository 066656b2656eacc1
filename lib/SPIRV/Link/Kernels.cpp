#include "SPIRV/Link/Kernels.h"

#include "SPIRV/Index.h"

#include <unordered_set>

namespace clc::spirv {
namespace {

using enum spv::Op;

constexpr std::size_t entryNameOperand = 2;
constexpr std::size_t linkageNameOperand = 2;

void rename(Module &module, const std::unordered_map<std::string, std::string> &newNames) {
  auto renameAt = [&](Instruction &instruction, std::size_t operand) {
    if (auto found = newNames.find(instruction.string(operand)); found != newNames.end())
      instruction.replaceString(operand, found->second);
  };
  for (Instruction &entry : module.entryPoints)
    renameAt(entry, entryNameOperand);
  for (Instruction &name : module.names)
    if (name.opcode == OpName)
      renameAt(name, 1);
  for (Instruction &decoration : module.decorations)
    if (linkageIn(decoration))
      renameAt(decoration, linkageNameOperand);
}

/// Records in `copies` which new id stands for each of the kernel's parameters.
Function makeWrapper(Module &module, const Function &kernel, std::unordered_map<Id, Id> &copies) {
  Function wrapper{kernel.definition, kernel.parameters, {}};
  wrapper.definition.result = module.newId();
  Instruction call{
      OpFunctionCall, kernel.definition.type, module.newId(), {idOperand(kernel.id())}};
  for (Instruction &parameter : wrapper.parameters) {
    parameter.result = copies[parameter.result] = module.newId();
    call.operands.push_back(idOperand(parameter.result));
  }
  wrapper.blocks.push_back({module.newId(), {call, {OpReturn}}});
  return wrapper;
}

void copyAnnotations(Instructions &section, const std::unordered_map<Id, Id> &copies) {
  for (std::size_t i = 0, count = section.size(); i < count; ++i)
    if (auto found = copies.find(section[i].operand(0)); found != copies.end()) {
      section.push_back(section[i]);
      section.back().operands[0].word = found->second;
    }
}

} // namespace

void renameGeneratedKernels(std::span<Input> inputs) {
  std::unordered_set<std::string> taken;
  for (Input &input : inputs) {
    std::unordered_set<Id> special = constructorsAndDestructors(input.module);
    std::unordered_map<std::string, std::string> newNames;
    for (const Instruction &entry : input.module.entryPoints) {
      std::string name = entry.string(entryNameOperand);
      bool isBlock = name.starts_with("__") && name.find("_block_invoke") != std::string::npos;
      if (!isBlock && !special.contains(entry.operand(1)))
        continue;
      // The number goes in front: Intel's CPU runtime (2026) knows a block by its name's ending.
      std::string unique = name;
      for (std::size_t number = taken.size(); !taken.insert(unique).second; ++number)
        unique = "__" + std::to_string(number) + name;
      if (unique != name)
        newNames.emplace(name, unique);
    }
    if (!newNames.empty())
      rename(input.module, newNames);
  }
}

void wrapCalledKernels(Module &module, const Bindings &bindings) {
  std::unordered_set<Id> targets;
  for (auto [from, to] : bindings)
    targets.insert(to);
  std::unordered_map<Id, Id> wrappers;
  for (const Instruction &entry : module.entryPoints)
    if (targets.contains(entry.operand(1)))
      wrappers.emplace(entry.operand(1), 0);

  std::unordered_map<Id, Id> parameters;
  for (std::size_t i = 0, count = module.functions.size(); i < count; ++i)
    if (auto found = wrappers.find(module.functions[i].id()); found != wrappers.end()) {
      module.functions.push_back(makeWrapper(module, module.functions[i], parameters));
      found->second = module.functions.back().id();
    }
  copyAnnotations(module.names, parameters);
  copyAnnotations(module.decorations, parameters);

  auto redirect = [&](Operand &function) {
    if (auto found = wrappers.find(function.word); found != wrappers.end())
      function.word = found->second;
  };
  for (Instruction &entry : module.entryPoints)
    redirect(entry.operands[1]);
  for (Instruction &mode : module.executionModes)
    redirect(mode.operands[0]);
}

} // namespace clc::spirv
