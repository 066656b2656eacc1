#include "Driver/Pack.h"

#include "Driver/Embed/Source.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Reflect/Reflect.h"
#include "SPIRV/Transforms.h"
#include "Support/File.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace clc {
namespace {

/// Most options permit something, so a linked module has them only if all its parts do. These
/// demand something, so one part is enough.
bool isDemand(std::string_view flag) {
  return flag == "-cl-fp32-correctly-rounded-divide-sqrt" || flag == "-cl-kernel-arg-info";
}

std::string joinBuildOptions(std::span<const PackModule> inputs,
                             std::span<const std::string> linkFlags) {
  std::map<std::string_view, std::set<const PackModule *>> users;
  for (const PackModule &input : inputs)
    for (std::string_view flag : split(input.contents.buildOptions, " "))
      users[flag].insert(&input);
  std::set<std::string> flags(linkFlags.begin(), linkFlags.end());
  for (const auto &[flag, modules] : users)
    if (isDemand(flag) || modules.size() == inputs.size())
      flags.emplace(flag);
  return join({flags.begin(), flags.end()}, " ");
}

/// Reflects the module unless that was done before, and then strips it if asked to.
Status prepare(std::string_view path, PackModule &module, bool strip) {
  if (module.reflection && !strip)
    return ok();
  Result<spirv::Module> parsed = spirv::readModule(path, module.contents.spirv);
  if (!parsed)
    return parsed.diagnostics();
  if (!module.reflection) {
    Result<Reflection> reflection = spirv::reflect(*parsed, path);
    if (!reflection)
      return reflection.diagnostics();
    module.reflection = std::move(*reflection);
  }
  if (strip) {
    spirv::strip(*parsed);
    spirv::renumber(*parsed);
    module.contents.spirv = spirv::writeModule(*parsed);
  }
  return ok();
}

template <typename Info>
void moveToModule(std::vector<Info> &to, Info info, std::size_t module) {
  info.module = static_cast<std::uint32_t>(module);
  to.push_back(std::move(info));
}

} // namespace

bool isContainerPath(std::string_view path) { return path.ends_with(".clpack"); }

std::string moduleNameFor(std::string_view path) { return stemOf(path); }

std::string hostBuildOptions(const CompileOptions &options) {
  std::set<std::string> flags(options.buildFlags.begin(), options.buildFlags.end());
  // These two have done all their work in the front end.
  flags.erase("-cl-single-precision-constant");
  flags.erase("-cl-strict-aliasing");
  return join({flags.begin(), flags.end()}, " ");
}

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
    return std::vector{PackModule{moduleNameFor(path), {std::move(bytes)}}};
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
  PackModule joined = {inputs.front().name,
                       {std::move(spirv), joinBuildOptions(inputs, linkFlags)}};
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
    if (Status prepared = prepare(path, module, options.strip); !prepared)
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
