#include "Select.h"

#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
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

Reflection withOnlyModule(Reflection reflection, std::size_t module) {
  std::erase_if(reflection.kernels, [&](const KernelInfo &each) { return each.module != module; });
  for (KernelInfo &kernel : reflection.kernels)
    kernel.module = 0;
  return {.modules = {reflection.modules[module]}, .kernels = std::move(reflection.kernels)};
}

Reflection withOnlyModulesInUse(Reflection reflection) {
  Reflection part = {.kernels = std::move(reflection.kernels)};
  std::map<std::uint32_t, std::uint32_t> newIndices;
  for (KernelInfo &kernel : part.kernels) {
    auto [entry, isNew] = newIndices.try_emplace(kernel.module, part.modules.size());
    if (isNew)
      part.modules.push_back(reflection.modules[kernel.module]);
    kernel.module = entry->second;
  }
  return part;
}

} // namespace clc::tool
