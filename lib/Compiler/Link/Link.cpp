#include "Compiler/Link/Link.h"

#include "SPIRV/Binary.h"
#include "SPIRV/Transforms.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clc {
namespace {

Result<std::vector<LinkInput>> unpackFiles(LinkJob &job) {
  // Several modules of one container are alternatives, which can only stay side by side.
  bool keepsModulesApart = job.bundle || (job.files.size() == 1 && isContainerPath(job.outputPath));
  std::vector<LinkInput> inputs;
  Diagnostics diagnostics;
  for (LinkFile &file : job.files) {
    Result<std::vector<PackModule>> modules = unpackInput(file.path, std::move(file.bytes));
    append(diagnostics, modules.diagnostics());
    if (!modules)
      continue;
    bool hasSeveral = modules->size() > 1;
    if (modules->empty())
      diagnostics.push_back(inputError(file.path, "the container has no module"));
    if (hasSeveral && !keepsModulesApart)
      diagnostics.push_back(inputError(
          file.path, fmt::format("the container has {} modules; use --bundle to keep them apart, "
                                 "or clc-reflect --extract to take one",
                                 modules->size())));
    job.bundle |= hasSeveral;
    for (PackModule &module : *modules)
      inputs.push_back({hasSeveral ? fmt::format("{}({})", file.path, module.name) : file.path,
                        std::move(module)});
  }
  if (hasErrors(diagnostics))
    return diagnostics;
  return {std::move(inputs), std::move(diagnostics)};
}

/// Dropping the binaries of one container undoes its baking, so all else stays, the tag too.
void keepAllButBinaries(LinkJob &job) {
  if (job.files.size() != 1 || !isContainer(job.files[0].bytes) || !isContainerPath(job.outputPath))
    return;
  job.bundle = true;
  if (Result<Container> container = readContainer({}, job.files[0].bytes);
      container && !job.pack.tag)
    job.pack.tag = container->reflection.tag;
}

/// A module's binaries, with what they were built from.
struct Baking {
  std::string path, moduleName;
  ModuleContents contents;
};

std::vector<Baking> takeBinaries(std::span<LinkInput> inputs) {
  std::vector<Baking> bakings;
  for (LinkInput &input : inputs)
    if (ModuleContents &contents = input.module.contents; !contents.binaries.empty()) {
      bakings.push_back({input.path, input.module.name, contents});
      contents.binaries.clear();
    }
  return bakings;
}

/// The rest of the contents follows from this.
bool haveSameCode(const ModuleContents &a, const ModuleContents &b) {
  // The generic build's older copy comes last.
  auto forDevices = [](const std::vector<DeviceBuild> &builds) {
    return std::span(builds.begin(), std::ranges::find(builds, "", &DeviceBuild::device));
  };
  return a.spirv == b.spirv && a.buildOptions == b.buildOptions && a.sources == b.sources &&
         std::ranges::equal(forDevices(a.builds), forDevices(b.builds), haveSameCode,
                            &DeviceBuild::code, &DeviceBuild::code);
}

/// Gives binaries back to the modules that have not changed, and warns of the others.
Diagnostics restoreBinaries(std::vector<Baking> bakings, std::span<PackModule> modules,
                            bool strip) {
  Diagnostics warnings;
  for (Baking &baking : bakings) {
    std::vector<BakedBinary> binaries = std::exchange(baking.contents.binaries, {});
    auto module = std::ranges::find(modules, baking.moduleName, &PackModule::name);
    if (!strip && module != modules.end() && haveSameCode(module->contents, baking.contents))
      module->contents.binaries = std::move(binaries);
    else
      warnings.push_back(warning(baking.path, "the driver binaries are dropped, because the module "
                                              "changes; run clc-bake on the output"));
  }
  return warnings;
}

/// For each input, the settings of the constants that it has. One that no input has goes to the
/// first, whose link reports it.
std::vector<Arguments> shareOutSettings(std::span<const LinkInput> inputs,
                                        const Arguments &settings) {
  std::vector<Arguments> shares(inputs.size());
  if (settings.empty())
    return shares;
  std::vector<Result<Reflection>> reflections;
  reflections.reserve(inputs.size());
  for (const LinkInput &input : inputs)
    reflections.push_back(reflectionOf(input.path, input.module));
  for (const std::string &setting : settings) {
    bool isTaken = false;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      if (reflections[i] && hasConstant(*reflections[i], setting)) {
        shares[i].push_back(setting);
        isTaken = true;
      }
    if (!isTaken)
      shares.front().push_back(setting);
  }
  return shares;
}

/// Links each input alone, which shows that it will load. It keeps its bytes unless the options or
/// the target ask for a change.
Result<std::vector<PackModule>> linkEach(std::vector<LinkInput> inputs, const LinkJob &job) {
  constexpr std::size_t magicAndVersionSize = 8;
  std::vector<Arguments> settings = shareOutSettings(inputs, job.options.specConstants);
  std::vector<PackModule> modules;
  Diagnostics diagnostics;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    LinkOptions options = job.options;
    options.specConstants = settings[i];
    Result<PackModule> linked = linkModules({inputs[i]}, options, job.target);
    if (!linked) {
      append(diagnostics, linked.diagnostics());
      continue;
    }
    bool isUnchanged = options.specConstants.empty() && options.mathFlags.empty() &&
                       inputs[i].module.contents.spirv.starts_with(
                           linked->contents.spirv.substr(0, magicAndVersionSize));
    if (!isUnchanged)
      append(diagnostics, linked.diagnostics());
    modules.push_back(std::move(isUnchanged ? inputs[i].module : *linked));
  }
  if (hasErrors(diagnostics))
    return diagnostics;
  return {std::move(modules), std::move(diagnostics)};
}

Result<std::vector<PackModule>> linkAll(std::vector<LinkInput> inputs, const LinkJob &job) {
  Result<PackModule> linked = linkModules(std::move(inputs), job.options, job.target);
  if (!linked)
    return linked.diagnostics();
  return {std::vector{std::move(*linked)}, linked.diagnostics()};
}

Result<std::string> makeOutput(std::vector<PackModule> modules, const LinkJob &job) {
  if (isContainerPath(job.outputPath))
    return pack(job.outputPath, std::move(modules), job.pack);
  if (modules.front().contents.lacksGeneric)
    return inputError(job.outputPath, "an input has no generic build, so the output must be a "
                                      ".clpack container");
  std::string &bytes = modules.front().contents.spirv;
  if (!job.pack.strip)
    return std::move(bytes);
  Result<spirv::Module> module = spirv::readModule(job.outputPath, bytes);
  if (!module)
    return module.diagnostics();
  spirv::strip(*module);
  spirv::renumber(*module);
  return spirv::writeModule(*module);
}

} // namespace

Result<PackModule> linkFiles(LinkJob job) {
  Result<std::vector<LinkInput>> inputs = unpackFiles(job);
  if (!inputs)
    return inputs.diagnostics();
  return linkModules(std::move(*inputs), job.options, job.target);
}

Result<std::string> runLinkJob(LinkJob job) {
  if (!isContainerPath(job.outputPath) && (job.bundle || job.pack.tag))
    return usageError(fmt::format("{} needs a container as output, such as -o all.clpack",
                                  job.bundle ? "--bundle" : "--tag"));
  if (job.dropBinaries)
    keepAllButBinaries(job);
  Result<std::vector<LinkInput>> inputs = unpackFiles(job);
  if (!inputs)
    return inputs.diagnostics();
  std::vector<Baking> bakings = takeBinaries(*inputs);
  Result<std::vector<PackModule>> modules =
      job.bundle ? linkEach(std::move(*inputs), job) : linkAll(std::move(*inputs), job);
  if (!modules)
    return modules.diagnostics();

  Diagnostics warnings = inputs.diagnostics();
  append(warnings, modules.diagnostics());
  if (!isContainerPath(job.outputPath) && !modules->front().contents.builds.empty())
    warnings.push_back(warning(job.outputPath, "the builds for devices are dropped, as only a "
                                               ".clpack container holds them"));
  if (!job.dropBinaries && isContainerPath(job.outputPath))
    append(warnings, restoreBinaries(std::move(bakings), *modules, job.pack.strip));
  return after(std::move(warnings), makeOutput(std::move(*modules), job));
}

} // namespace clc
