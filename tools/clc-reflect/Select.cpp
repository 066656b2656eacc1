#include "Select.h"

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

Reflection withOnlyKernel(Reflection reflection, const std::string &kernel) {
  std::erase_if(reflection.kernels, [&](const KernelInfo &each) { return each.name != kernel; });
  return reflection;
}

std::vector<std::uint32_t> modulesWith(const Reflection &reflection,
                                       const std::optional<std::string> &kernel) {
  std::vector<std::uint32_t> modules;
  for (std::uint32_t i = 0; i < reflection.modules.size(); ++i)
    if (!kernel || std::ranges::any_of(reflection.kernels, [&](const KernelInfo &each) {
          return each.module == i && each.name == kernel;
        }))
      modules.push_back(i);
  return modules;
}

} // namespace clc::tool
