#include "SPIRV/Link/Declarations.h"

#include "Reflection/Demangle.h"
#include "SPIRV/Index.h"
#include "SPIRV/ReservedNames.h"
#include "SPIRV/Strings.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::spirv {
namespace {

struct Declaration {
  std::string_view file;
  std::string type;
};

/// As in C, a pointer to void goes with any other.
bool agree(std::string_view first, std::string_view second) {
  auto partsAgree = [](std::string_view a, std::string_view b) {
    return a == b || (a.ends_with('*') && b.ends_with('*') && (a == "void*" || b == "void*"));
  };
  return std::ranges::equal(split(first, "(, )"), split(second, "(, )"), partsAgree);
}

} // namespace

Diagnostics compareDeclarations(std::span<const Input> inputs) {
  Diagnostics warnings;
  std::unordered_map<std::string, Declaration> firstSeen;
  for (const Input &input : inputs)
    for (const std::string &text : stringsAfter(input.module, symbolTypePrefix)) {
      std::size_t end = std::min(text.find(' '), text.size() - 1);
      Declaration own{input.name, text.substr(end + 1)};
      auto [entry, isFirst] = firstSeen.emplace(text.substr(0, end), own);
      if (const auto &[name, first] = *entry; !isFirst && !agree(first.type, own.type))
        warnings.push_back(warning(
            {}, fmt::format("different types for symbol: {}\n>>> {} has {}\n>>> {} has {}",
                            printable(demangle(name)), printable(first.file), printable(first.type),
                            printable(own.file), printable(own.type))));
    }
  return warnings;
}

void markRepeatable(Module &module) {
  std::vector<std::string> names = stringsAfter(module, linkOncePrefix);
  std::ranges::sort(names);
  removeStrings(module, linkOncePrefix);
  for (Instruction &decoration : module.decorations)
    if (std::optional<Linkage> linkage = linkageIn(decoration);
        linkage && linkage->type == spv::LinkageType::Export &&
        std::ranges::binary_search(names, linkage->name))
      decoration.operands.back() = literal(spv::LinkageType::LinkOnceODR);
}

void restoreRepeatable(Module &module) {
  if (std::ranges::any_of(module.extensions, [](const Instruction &extension) {
        return extension.string(0) == linkOnceExtension;
      }))
    return;
  for (Instruction &decoration : module.decorations)
    if (std::optional<Linkage> linkage = linkageIn(decoration);
        linkage && linkage->type == spv::LinkageType::LinkOnceODR) {
      decoration.operands.back() = literal(spv::LinkageType::Export);
      addString(module, std::string(linkOncePrefix) + linkage->name);
    }
}

} // namespace clc::spirv
