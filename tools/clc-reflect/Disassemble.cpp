#include "Disassemble.h"

#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Pack.h"
#include "SPIRV/Binary.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::tool {
namespace {

Result<std::string> disassembleSafely(std::string_view name, std::string_view bytes) {
  if (Status fits = checkModuleSize(name, bytes); !fits)
    return fits.diagnostics();
  auto assembly = spirv::disassemble(name, bytes);
  if (!assembly)
    return assembly;
  std::string text;
  text.reserve(assembly->size());
  for (std::string_view rest = *assembly; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    (text += printable(line)) += '\n';
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  return text;
}

} // namespace

Result<std::string> disassembleAll(const std::string &name, const std::string &bytes) {
  if (!isContainer(bytes))
    return disassembleSafely(name, bytes);
  auto container = readContainer(name, bytes);
  if (!container)
    return container.diagnostics();
  std::string text;
  for (std::size_t i = 0; i < container->contents.size(); ++i) {
    const ModuleContents &module = container->contents[i];
    std::vector<std::pair<std::string, std::string_view>> codes;
    if (!module.lacksGeneric)
      codes.emplace_back("", module.spirv);
    for (const DeviceBuild &build : module.builds)
      if (const std::optional<BackEnd> &backEnd = formOf(build.form).backEnd;
          backEnd && backEnd->isSpirv && !build.code.sources.empty())
        codes.emplace_back(", for " + printable(build.device), build.code.sources[0].text);
      else if (build.form == SpirvForm && !build.device.empty())
        codes.emplace_back(", for " + printable(build.device), build.code.spirv);
    for (const auto &[whose, spirv] : codes) {
      auto assembly = disassembleSafely(name, spirv);
      if (!assembly)
        return assembly;
      text += fmt::format("{}; Module {}: {}{}\n{}", text.empty() ? "" : "\n", i,
                          printable(container->reflection.modules[i].name), whose, *assembly);
    }
  }
  return text;
}

} // namespace clc::tool
