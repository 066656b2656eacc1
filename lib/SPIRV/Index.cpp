#include "SPIRV/Index.h"

#include <algorithm>
#include <numeric>

namespace clc::spirv {

using enum spv::Op;

std::optional<Linkage> linkageIn(const Instruction &decoration) {
  if (decoration.opcode != OpDecorate ||
      decoration.operand<spv::Decoration>(1) != spv::Decoration::LinkageAttributes)
    return std::nullopt;
  return Linkage{decoration.string(2),
                 decoration.operand<spv::LinkageType>(decoration.operands.size() - 1)};
}

Index::Index(const Module &module)
    : definitions(module.bound), functions(module.bound), names(module.bound),
      sortedDecorations(module.decorations.size()), firstDecoration(module.bound + 1) {
  forEachInstruction(module, [&](const Instruction &instruction) {
    if (instruction.result)
      definitions[instruction.result] = &instruction;
  });
  for (const Function &function : module.functions)
    functions[function.id()] = &function;
  for (const Instruction &name : module.names)
    if (name.opcode == OpName && !names[name.operand(0)])
      names[name.operand(0)] = &name;
  for (const Instruction &decoration : module.decorations)
    ++firstDecoration[decoration.operand(0)];
  std::partial_sum(firstDecoration.begin(), firstDecoration.end(), firstDecoration.begin());
  for (std::size_t i = module.decorations.size(); i-- > 0;)
    sortedDecorations[--firstDecoration[module.decorations[i].operand(0)]] = &module.decorations[i];
}

const Instruction &Index::definition(Id id) const {
  static const Instruction none;
  return id < definitions.size() && definitions[id] ? *definitions[id] : none;
}

const Function *Index::function(Id id) const {
  return id < functions.size() ? functions[id] : nullptr;
}

std::optional<std::uint64_t> Index::constantValue(Id id) const {
  const Instruction &constant = definition(id);
  if (constant.opcode != OpConstant && constant.opcode != OpConstantNull)
    return std::nullopt;
  return constant.operand<std::uint64_t>(1) << 32 | constant.operand(0);
}

std::optional<std::string> Index::name(Id id) const {
  if (id >= names.size() || !names[id])
    return std::nullopt;
  return names[id]->string(1);
}

std::span<const Instruction *const> Index::decorations(Id id) const {
  if (id >= definitions.size())
    return {};
  return std::span(sortedDecorations)
      .subspan(firstDecoration[id], firstDecoration[id + 1] - firstDecoration[id]);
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
  // Bits and not a hash set: this runs for each kernel, over all that it reaches.
  std::vector<bool> seen(root + 1);
  seen[root] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    auto found = edges.find(reached[next]);
    if (found == edges.end())
      continue;
    for (Id id : found->second) {
      if (id >= seen.size())
        seen.resize(2 * id);
      if (!seen[id])
        reached.push_back(id);
      seen[id] = true;
    }
  }
  if (!constants.empty())
    std::erase_if(reached, [&](Id id) { return constants.contains(id); });
  return reached;
}

bool hasMode(const Module &module, Id entryPoint, spv::ExecutionMode mode) {
  return std::ranges::any_of(module.executionModes, [&](const Instruction &each) {
    return each.operand(0) == entryPoint && each.operand<spv::ExecutionMode>(1) == mode;
  });
}

std::unordered_set<Id> constructorsAndDestructors(const Module &module) {
  std::unordered_set<Id> functions;
  for (const Instruction &mode : module.executionModes)
    if (mode.operand<spv::ExecutionMode>(1) == spv::ExecutionMode::Initializer ||
        mode.operand<spv::ExecutionMode>(1) == spv::ExecutionMode::Finalizer)
      functions.insert(mode.operand(0));
  return functions;
}

std::string_view withoutKernelPrefix(std::string_view name) {
  return name.starts_with(kernelBodyPrefix) ? name.substr(kernelBodyPrefix.size()) : name;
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
