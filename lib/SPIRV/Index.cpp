#include "SPIRV/Index.h"

#include <unordered_set>

namespace clc::spirv {

using enum spv::Op;

std::optional<Linkage> linkageIn(const Instruction &decoration) {
  if (decoration.opcode != OpDecorate ||
      decoration.operand<spv::Decoration>(1) != spv::Decoration::LinkageAttributes)
    return std::nullopt;
  return Linkage{decoration.string(2),
                 decoration.operand<spv::LinkageType>(decoration.operands.size() - 1)};
}

Index::Index(const Module &module) : definitions(module.bound) {
  forEachInstruction(module, [&](const Instruction &instruction) {
    if (instruction.result)
      definitions[instruction.result] = &instruction;
  });
  for (const Function &function : module.functions)
    functions.emplace(function.id(), &function);
  for (const Instruction &name : module.names)
    if (name.opcode == OpName)
      names.emplace(name.operand(0), &name);
  for (const Instruction &decoration : module.decorations)
    decorationsById[decoration.operand(0)].push_back(&decoration);
}

const Instruction &Index::definition(Id id) const {
  static const Instruction none;
  return id < definitions.size() && definitions[id] ? *definitions[id] : none;
}

const Function *Index::function(Id id) const {
  auto found = functions.find(id);
  return found == functions.end() ? nullptr : found->second;
}

std::optional<std::uint64_t> Index::constantValue(Id id) const {
  const Instruction &constant = definition(id);
  if (constant.opcode != OpConstant && constant.opcode != OpConstantNull)
    return std::nullopt;
  return constant.operand<std::uint64_t>(1) << 32 | constant.operand(0);
}

std::optional<std::string> Index::name(Id id) const {
  auto found = names.find(id);
  if (found == names.end())
    return std::nullopt;
  return found->second->string(1);
}

std::span<const Instruction *const> Index::decorations(Id id) const {
  auto found = decorationsById.find(id);
  if (found == decorationsById.end())
    return {};
  return found->second;
}

const Instruction *Index::decoration(Id id, spv::Decoration kind) const {
  for (const Instruction *decoration : decorations(id))
    if (decoration->opcode == OpDecorate && decoration->operand<spv::Decoration>(1) == kind)
      return decoration;
  return nullptr;
}

std::optional<Linkage> Index::linkage(Id id) const {
  const Instruction *found = decoration(id, spv::Decoration::LinkageAttributes);
  return found ? linkageIn(*found) : std::nullopt;
}

ReferenceGraph::ReferenceGraph(const Module &module, const Index &index) {
  // Besides functions and variables, the nodes are the constants that hold their addresses.
  std::vector<bool> isNode(module.bound);
  for (const Function &function : module.functions)
    isNode[function.id()] = true;
  for (const Instruction &global : module.globals)
    if (global.opcode == OpVariable)
      isNode[global.result] = true;

  auto addEdges = [&](Id from, const Instruction &instruction) {
    if (isDebugInfo(instruction, index))
      return;
    for (Operand operand : instruction.operands)
      if (operand.isId && isNode[operand.word])
        edges[from].push_back(operand.word);
  };
  for (const Instruction &global : module.globals) {
    addEdges(global.result, global);
    if (!isNode[global.result] && edges.contains(global.result)) {
      isNode[global.result] = true;
      constants.insert(global.result);
    }
  }
  for (const Function &function : module.functions)
    forEachInstruction(function, [&](const Instruction &use) { addEdges(function.id(), use); });
}

std::vector<Id> ReferenceGraph::reachableFrom(Id root) const {
  std::vector<Id> reached = {root};
  std::unordered_set<Id> seen = {root};
  for (std::size_t next = 0; next < reached.size(); ++next)
    if (auto found = edges.find(reached[next]); found != edges.end())
      for (Id id : found->second)
        if (seen.insert(id).second)
          reached.push_back(id);
  std::erase_if(reached, [&](Id id) { return constants.contains(id); });
  return reached;
}

bool isDebugInfoSet(const Instruction &import) {
  std::string name = import.string(0);
  return name.find("DebugInfo") != std::string::npos || name == "SPIRV.debug";
}

bool isDebugInfo(const Instruction &instruction, const Index &index) {
  return instruction.opcode == OpExtInst &&
         isDebugInfoSet(index.definition(instruction.operand(0)));
}

} // namespace clc::spirv
