#include "SPIRV/Reflect/FeatureLines.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

bool hasLines(const Function &function) {
  return std::ranges::any_of(function.blocks, [](const Block &block) {
    return std::ranges::count(block.instructions, OpLine, &Instruction::opcode) > 0;
  });
}

} // namespace

FeatureLines::FeatureLines(const Module &module)
    : module(module), index(module), graph(module, index) {
  if (std::ranges::none_of(module.functions, hasLines))
    return;
  FeatureUse features(module, index);
  for (const Function &function : module.functions)
    linesOfFunction[function.id()] = linesOf(function, features);
}

FeatureLines::Lines FeatureLines::linesOf(const Function &function,
                                          const FeatureUse &features) const {
  Lines lines;
  std::unordered_set<Id> called;
  for (const Block &block : function.blocks) {
    const Instruction *line = nullptr;
    for (const Instruction &instruction : block.instructions) {
      if (instruction.opcode == OpLine || instruction.opcode == OpNoLine)
        line = instruction.operand(1) != 0 ? &instruction : nullptr;
      if (!line)
        continue;
      for (const std::string &feature : features.usedBy(instruction))
        lines.emplace(feature, line);
      // What the compiler has added has no lines, so its call answers for it.
      const Function *callee =
          instruction.opcode == OpFunctionCall ? index.function(instruction.operand(0)) : nullptr;
      if (callee && called.insert(callee->id()).second && !hasLines(*callee))
        for (const std::string &feature : features.usedBy(graph.reachableFrom(callee->id())))
          lines.emplace(feature, line);
    }
  }
  return lines;
}

std::optional<Diagnostic> FeatureLines::explain(std::string_view kernel,
                                                const std::string &feature) const {
  std::vector<Id> searched;
  for (const Instruction &entryPoint : module.entryPoints)
    if (entryPoint.string(2) == kernel)
      searched = graph.reachableFrom(entryPoint.operand(1));
  if (kernel.empty())
    for (const Function &function : module.functions)
      searched.push_back(function.id());

  for (Id id : searched) {
    auto lines = linesOfFunction.find(id);
    if (lines == linesOfFunction.end() || !lines->second.contains(feature))
      continue;
    const Instruction &line = *lines->second.at(feature);
    std::string file = index.definition(line.operand(0)).string(0);
    Diagnostic told = note(printable(file.starts_with("./") ? file.substr(2) : file),
                           kernel.empty() ? fmt::format("this requires {}", feature)
                                          : fmt::format("this makes kernel '{}' require {}",
                                                        printable(kernel), feature));
    told.line = line.operand(1);
    told.column = line.operand(2);
    return told;
  }
  return std::nullopt;
}

} // namespace clc::spirv
