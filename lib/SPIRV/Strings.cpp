#include "SPIRV/Strings.h"

#include "SPIRV/ReservedNames.h"
#include "Support/Text.h"
#include "Target/MathOptions.h"

#include <algorithm>

namespace clc::spirv {

std::vector<std::string> stringsAfter(const Module &module, std::string_view prefix) {
  std::vector<std::string> found;
  for (const Instruction &string : module.strings)
    if (string.opcode == spv::Op::OpString)
      if (std::string text = string.string(0); text.starts_with(prefix))
        found.push_back(text.substr(prefix.size()));
  return found;
}

void addString(Module &module, std::string_view text) {
  module.strings.emplace_back(Instruction{spv::Op::OpString, 0, module.newId()}).appendString(text);
}

void removeStrings(Module &module, std::string_view prefix) {
  std::erase_if(module.strings, [&](const Instruction &string) {
    return string.opcode == spv::Op::OpString && string.string(0).starts_with(prefix);
  });
}

void setMathOptions(Module &module, std::span<const std::string> options) {
  std::vector<std::string> kept;
  for (const MathOption &option : allMathOptions())
    if (std::ranges::count(options, option.spec.name) > 0)
      kept.emplace_back(option.spec.name);
  std::ranges::sort(kept);
  removeStrings(module, mathOptionsPrefix);
  if (!kept.empty())
    addString(module, std::string(mathOptionsPrefix) + join(kept, " "));
}

std::string mathOptionsOf(const Module &module) {
  return join(stringsAfter(module, mathOptionsPrefix), " ");
}

} // namespace clc::spirv
