#include "SPIRV/Reflect/Needs.h"

#include "SPIRV/Reflect/FeatureUse.h"
#include "SPIRV/Reflect/Types.h"
#include "SPIRV/Transforms.h"

#include <algorithm>

namespace clc::spirv {

using enum spv::Op;

constexpr std::string_view uniformGroupsMark = "clc.link.uniform_groups";

ModuleNeeds findNeeds(const Module &module) {
  Index index(module);
  Types types(module, index);
  ModuleNeeds needs;
  std::vector<Id> symbols;
  for (const Instruction &global : module.globals) {
    if (global.opcode != OpVariable)
      continue;
    symbols.push_back(global.result);
    if (global.operand<spv::StorageClass>(0) == spv::StorageClass::UniformConstant)
      needs.largestConstant = std::max(needs.largestConstant,
                                       types.extent(index.definition(global.type).operand(1)).size);
  }
  for (const Function &function : module.functions) {
    symbols.push_back(function.id());
    forEachInstruction(function, [&](const Instruction &fence) {
      if (fence.opcode == OpControlBarrier || fence.opcode == OpMemoryBarrier)
        if (auto scope = index.constantValue(fence.operand(fence.opcode == OpControlBarrier)))
          needs.fenceScopes.insert(static_cast<spv::Scope>(*scope));
    });
  }
  needs.features = FeatureUse(module, index).usedBy(symbols);
  return needs;
}

std::size_t countConstantVariables(const Module &module, std::string_view kernel) {
  auto isConstant = [](const Instruction &global) {
    return global.opcode == OpVariable &&
           global.operand<spv::StorageClass>(0) == spv::StorageClass::UniformConstant;
  };
  if (std::ranges::none_of(module.globals, isConstant))
    return 0;
  Module alone = module;
  std::erase_if(alone.entryPoints,
                [&](const Instruction &entry) { return entry.string(2) != kernel; });
  keepOnlyKernels(alone);
  return std::ranges::count_if(alone.globals, isConstant);
}

unsigned languageOf(const Module &module) {
  constexpr Word cxx2021 = 202100, unit = 1000;
  unsigned newest = 0;
  for (const Instruction &source : module.strings) {
    if (source.opcode != OpSource)
      continue;
    auto language = source.operand<spv::SourceLanguage>(0);
    if (language == spv::SourceLanguage::OpenCL_C) // 1.2 is 102000.
      newest = std::max(newest,
                        source.operand(1) / unit / 100 * 100 + source.operand(1) / unit % 10 * 10);
    else if (language == spv::SourceLanguage::OpenCL_CPP ||
             language == spv::SourceLanguage::CPP_for_OpenCL)
      newest = std::max(newest, source.operand(1) < cxx2021 ? 200U : 300U);
  }
  return newest;
}

bool needsUniformGroups(const Module &module) {
  unsigned language = languageOf(module);
  return (language > 0 && language < 200) ||
         std::ranges::any_of(module.strings, [](const Instruction &string) {
           return string.opcode == OpString && string.string(0) == uniformGroupsMark;
         });
}

void markUniformGroups(Module &module) {
  if (!needsUniformGroups(module))
    module.strings.emplace_back(Instruction{OpString, 0, module.newId()})
        .appendString(uniformGroupsMark);
}

} // namespace clc::spirv
