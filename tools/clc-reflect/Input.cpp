#include "Input.h"

#include "SPIRV/Binary.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clc::tool {
namespace {

template <typename Record>
Diagnostics unknownName(std::string_view file, std::string_view what, std::string_view wanted,
                        const std::vector<Record> &records) {
  std::set<std::string_view> seen;
  std::vector<std::string_view> known;
  std::string list;
  for (const Record &record : records) {
    if (seen.insert(record.name).second) {
      list += (known.empty() ? "" : ", ") + printable(record.name);
      known.push_back(record.name);
    }
  }
  return {inputError(file, fmt::format("no {} named '{}'{}", what, printable(wanted),
                                       printable(didYouMean(wanted, known)))),
          note(file, known.empty() ? fmt::format("it has no {}s", what)
                                   : fmt::format("its {}s are {}", what, list))};
}

Result<std::string> disassembleSafely(std::string_view name, std::string_view bytes) {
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

Status checkKernelExists(const Reflection &reflection, const std::string &kernel,
                         std::string_view name) {
  if (std::ranges::count(reflection.kernels, kernel, &KernelInfo::name) == 0)
    return unknownName(name, "kernel", kernel, reflection.kernels);
  return ok();
}

Result<std::size_t> findModule(const Reflection &reflection, const std::string &selector,
                               std::string_view name) {
  const auto &modules = reflection.modules;
  if (auto named = std::ranges::find(modules, selector, &ModuleInfo::name); named != modules.end())
    return static_cast<std::size_t>(named - modules.begin());
  if (auto index = parseUnsigned(selector); index && *index < modules.size())
    return static_cast<std::size_t>(*index);
  return unknownName(name, "module", selector, modules);
}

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
