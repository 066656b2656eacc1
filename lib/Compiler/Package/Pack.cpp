#include "Compiler/Package/Pack.h"

#include "Compiler/Package/DriverOptions.h"
#include "Compiler/Package/EmbedSource.h"
#include "Compiler/Package/Prepare.h"
#include "SPIRV/Binary.h"
#include "SPIRV/ReservedNames.h"
#include "SPIRV/Strings.h"
#include "Support/File.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clc {
namespace {

template <typename Info>
void moveToModule(std::vector<Info> &to, Info info, std::size_t module) {
  info.module = static_cast<std::uint32_t>(module);
  to.push_back(std::move(info));
}

} // namespace

bool isContainerPath(std::string_view path) { return path.ends_with(".clpack"); }

std::string moduleNameFor(std::string_view path) { return stemOf(path); }

Status checkModuleSize(std::string_view path, std::string_view bytes) {
  if (bytes.size() > limits::moduleSize)
    return inputError(path, fmt::format("the module is larger than the limit of {} MiB",
                                        limits::moduleSize / limits::mebibyte));
  return ok();
}

Result<std::vector<PackModule>> unpackInput(std::string_view path, std::string bytes) {
  if (!isContainer(bytes)) {
    if (Status fits = checkModuleSize(path, bytes); !fits)
      return fits.diagnostics();
    // Most modules have none, and whoever reads the module next tells what is wrong with it.
    std::string options;
    if (bytes.find(spirv::mathOptionsPrefix) != bytes.npos)
      if (Result<spirv::Module> module = spirv::readModule(path, bytes))
        options = spirv::mathOptionsOf(*module);
    return std::vector{PackModule{moduleNameFor(path), {std::move(bytes), std::move(options)}}};
  }
  Result<Container> container = readContainer(path, bytes);
  if (!container)
    return container.diagnostics();

  Reflection &all = container->reflection;
  std::vector<PackModule> modules;
  modules.reserve(all.modules.size());
  for (std::size_t i = 0; i < all.modules.size(); ++i)
    modules.push_back({all.modules[i].name, std::move(container->contents[i]),
                       Reflection{.modules = {all.modules[i]}}});
  for (KernelInfo &kernel : all.kernels) {
    Reflection &own = *modules[kernel.module].reflection;
    moveToModule(own.kernels, std::move(kernel), 0);
  }
  for (SpecConstantInfo &constant : all.specConstants) {
    Reflection &own = *modules[constant.module].reflection;
    moveToModule(own.specConstants, std::move(constant), 0);
  }
  return {std::move(modules), container.diagnostics()};
}

Result<PackModule> joinModules(std::span<const PackModule> inputs, std::string spirv,
                               std::span<const std::string> linkFlags) {
  std::vector<const ModuleContents *> parts;
  parts.reserve(inputs.size());
  for (const PackModule &input : inputs)
    parts.push_back(&input.contents);
  PackModule joined = {inputs.front().name, joinDriverOptions(parts, linkFlags)};
  joined.contents.spirv = std::move(spirv);
  std::vector<SourceUnit> &sources = joined.contents.sources;
  for (const PackModule &input : inputs)
    sources.insert(sources.end(), input.contents.sources.begin(), input.contents.sources.end());
  if (sources.size() > 1)
    std::ranges::for_each(sources, markAsLinked);

  auto bare = std::ranges::find_if(inputs, [](auto &in) { return in.contents.sources.empty(); });
  if (sources.empty() || bare == inputs.end())
    return joined;
  sources.clear();
  return {std::move(joined),
          {warning("", fmt::format("the embedded source is dropped, because the module '{}' has "
                                   "none; compile it with -c --embed-source to a .clpack",
                                   printable(bare->name)))}};
}

Result<std::string> pack(std::string_view path, std::vector<PackModule> modules,
                         const PackOptions &options) {
  Container container = {{.tag = options.tag}};
  Reflection &all = container.reflection;
  std::set<std::string_view> names;
  for (PackModule &module : modules) {
    if (!names.insert(module.name).second)
      return inputError(path, fmt::format("two modules would have the name '{}', by which an "
                                          "application tells them apart",
                                          printable(module.name)));
    if (Status prepared = prepareForContainer(path, module, options.strip); !prepared)
      return prepared.diagnostics();

    for (KernelInfo &kernel : module.reflection->kernels)
      moveToModule(all.kernels, std::move(kernel), all.modules.size());
    for (SpecConstantInfo &constant : module.reflection->specConstants)
      moveToModule(all.specConstants, std::move(constant), all.modules.size());
    all.modules.push_back(std::move(module.reflection->modules.front()));
    all.modules.back().name = module.name;
    container.contents.push_back(std::move(module.contents));
  }
  return writeContainer(path, container);
}

} // namespace clc
