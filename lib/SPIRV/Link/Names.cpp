#include "SPIRV/Link/Names.h"

#include "SPIRV/Index.h"

#include <set>
#include <unordered_set>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// Which ids are functions or module-scope variables.
std::vector<bool> findSymbols(const Module &module) {
  std::vector<bool> isSymbol(module.bound);
  for (const Instruction &global : module.globals)
    isSymbol[global.result] = global.opcode == OpVariable;
  for (const Function &function : module.functions)
    isSymbol[function.id()] = true;
  return isSymbol;
}

/// Each entry point's function and its callees, with the kernel's name. A callee that has this name
/// is the kernel's body, and is meant to share it.
std::set<std::pair<Id, std::string>> findKernelParts(const Module &module) {
  std::unordered_map<Id, std::string> kernels;
  for (const Instruction &entry : module.entryPoints)
    kernels.emplace(entry.operand(1), entry.string(2));

  std::set<std::pair<Id, std::string>> parts(kernels.begin(), kernels.end());
  for (const Function &function : module.functions)
    if (auto kernel = kernels.find(function.id()); kernel != kernels.end())
      forEachInstruction(function, [&](const Instruction &call) {
        if (call.opcode == OpFunctionCall)
          parts.emplace(call.operand(0), kernel->second);
      });
  return parts;
}

} // namespace

void makeNamesUnique(Module &module) {
  std::vector<bool> mayRename = findSymbols(module);
  std::unordered_set<std::string> taken;
  for (const Instruction &entry : module.entryPoints)
    taken.insert(entry.string(2));
  for (const Instruction &decoration : module.decorations)
    if (std::optional<Linkage> linkage = linkageIn(decoration)) {
      taken.insert(linkage->name);
      mayRename[decoration.operand(0)] = false;
    }

  std::set<std::pair<Id, std::string>> kernelParts = findKernelParts(module);
  unsigned number = 0;
  for (Instruction &name : module.names) {
    if (!mayRename[name.operand(0)])
      continue;
    std::string original = name.string(1);
    if (original.empty() || kernelParts.contains({name.operand(0), original}))
      continue;
    std::string unique = original;
    while (!taken.insert(unique).second)
      unique = original + "." + std::to_string(++number);
    name.replaceString(1, unique);
  }
}

} // namespace clc::spirv
