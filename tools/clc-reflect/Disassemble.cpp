#include "Disassemble.h"

#include "Container/Container.h"
#include "Driver/Pack.h"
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
    auto assembly = disassembleSafely(name, container->contents[i].spirv);
    if (!assembly)
      return assembly;
    text += fmt::format("{}; Module {}: {}\n{}", i == 0 ? "" : "\n", i,
                        printable(container->reflection.modules[i].name), *assembly);
  }
  return text;
}

} // namespace clc::tool
