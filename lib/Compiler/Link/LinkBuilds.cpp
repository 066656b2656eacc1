#include "Compiler/Link/LinkBuilds.h"

#include "Compiler/Package/Agreement.h"
#include "Compiler/Package/DriverOptions.h"
#include "Compiler/Package/EmbedSource.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Link/Linker.h"
#include "SPIRV/Link/Literals.h"
#include "SPIRV/Reflect/Reflect.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace clc {
namespace {

/// A container's tables know the names that its module may have been stripped of.
Status carryOverTables(std::span<const PackModule> inputs, PackModule &linked) {
  std::unordered_map<std::string_view, const KernelInfo *> kernels;
  std::unordered_map<std::uint32_t, const SpecConstantInfo *> constants;
  for (const PackModule &input : inputs) {
    if (!input.reflection)
      continue;
    for (const KernelInfo &kernel : input.reflection->kernels)
      kernels.emplace(kernel.name, &kernel);
    for (const SpecConstantInfo &constant : input.reflection->specConstants)
      constants.emplace(constant.id, &constant);
  }
  if (kernels.empty() && constants.empty())
    return ok();

  Result<Reflection> reflection = reflectionOf(linked.name, linked);
  if (!reflection)
    return reflection.diagnostics();
  for (KernelInfo &kernel : reflection->kernels)
    if (auto found = kernels.find(kernel.name); found != kernels.end()) {
      kernel.args = found->second->args;
      kernel.attributes = found->second->attributes;
      kernel.vecTypeHint = found->second->vecTypeHint;
    }
  for (SpecConstantInfo &constant : reflection->specConstants)
    if (auto found = constants.find(constant.id); found != constants.end() && !constant.name)
      constant = *found->second;
  linked.reflection = std::move(*reflection);
  return ok();
}

/// Links the generic builds.
Result<PackModule> linkCode(std::vector<LinkInput> inputs, const LinkOptions &options,
                            const Target &target) {
  std::vector<spirv::InputFile> files;
  std::vector<const ModuleContents *> parts;
  for (const LinkInput &input : inputs) {
    parts.push_back(&input.module.contents);
    files.push_back({input.path, input.module.contents.spirv});
    if (input.module.reflection)
      files.back().knownConstants = input.module.reflection->specConstants;
  }
  std::string shared = joinDriverOptions(parts, {}).buildOptions;
  std::vector<std::string_view> words = split(shared, " ");
  Result<spirv::Linked> linked = spirv::link(files, options, target, {words.begin(), words.end()});
  if (!linked)
    return linked.diagnostics();

  std::vector<PackModule> modules;
  modules.reserve(inputs.size());
  for (LinkInput &input : inputs)
    modules.push_back(std::move(input.module));
  Result<PackModule> joined = joinModules(modules, std::move(linked->bytes), linked->mathFlags);
  if (!joined)
    return joined;
  for (auto [id, bits] : linked->frozen)
    freezeInSource(joined->contents, id, bits);
  if (Status carried = carryOverTables(modules, *joined); !carried)
    return carried.diagnostics();
  return after(linked.diagnostics(), std::move(joined));
}

/// One build of the output, with the build that each input gives it; null for the generic one.
struct BuildRow {
  const DeviceBuild *model;
  std::vector<const DeviceBuild *> parts;
};

/// In the order in which they are first listed. An input's second build for one device goes with
/// the second of another.
std::vector<BuildRow> matchBuilds(std::span<const LinkInput> inputs) {
  std::vector<BuildRow> rows;
  for (std::size_t i = 0; i < inputs.size(); ++i)
    for (const DeviceBuild &build : inputs[i].module.contents.builds) {
      if (build.device.empty())
        continue;
      auto row = std::ranges::find_if(rows, [&](const BuildRow &each) {
        return each.model->device == build.device && each.model->vendor == build.vendor &&
               each.model->form == build.form && each.model->generation == build.generation &&
               !each.parts[i];
      });
      if (row == rows.end())
        row = rows.insert(row, {&build, std::vector<const DeviceBuild *>(inputs.size())});
      row->parts[i] = &build;
    }
  return rows;
}

/// The generic build of such an input has taken other branches than its source for the device.
bool hasFallenBackToSource(const ModuleContents &module, const BuildRow &row) {
  return row.model && row.model->form == SpirvForm &&
         std::ranges::any_of(module.builds, [&](const DeviceBuild &build) {
           return build.form == SourceForm && build.device == row.model->device;
         });
}

/// The inputs as if the row's were their generic builds.
Result<std::vector<LinkInput>> inputsOf(const BuildRow &row, std::span<const LinkInput> inputs) {
  std::vector<LinkInput> chosen;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto &[path, module] = inputs[i];
    if (!row.parts[i] && hasFallenBackToSource(module.contents, row))
      return inputError(path, fmt::format("it has only source for device '{}', where another input "
                                          "has SPIR-V; compile them in one command",
                                          printable(row.model->device)));
    const ModuleContents &code = row.parts[i] ? row.parts[i]->code : module.contents;
    bool lacksSource = row.model && row.model->form == SourceForm && code.sources.empty();
    // A baked module that has lost its source can still be bundled.
    if (code.lacksGeneric || (lacksSource && inputs.size() > 1))
      return inputError(path, fmt::format("it has no {} that {} could use; compile it with the "
                                          "same --for and --embed-source",
                                          code.lacksGeneric ? "build" : "source",
                                          describeBuild(row.model ? row.model->device : "")));
    chosen.push_back({path,
                      {module.name,
                       {.spirv = code.spirv,
                        .buildOptions = code.buildOptions,
                        .sources = code.sources,
                        .conditionalOptions = code.conditionalOptions},
                       module.reflection}});
  }
  return chosen;
}

/// The constants that the inputs' SPIR-V has, with the names of their tables.
Reflection constantsIn(std::span<const LinkInput> inputs) {
  Reflection all;
  for (const auto &[path, module] : inputs)
    if (Result<Reflection> own = reflectionOf(path, {.contents = {module.contents.spirv}}))
      for (const SpecConstantInfo &constant : own->specConstants) {
        all.specConstants.push_back(constant);
        if (module.reflection)
          for (const SpecConstantInfo &named : module.reflection->specConstants)
            if (named.id == constant.id)
              all.specConstants.push_back(named);
      }
  return all;
}

/// Leaves a build only the settings that are for it, and those that are for none, to be reported.
std::vector<LinkOptions> shareOut(const LinkOptions &options,
                                  std::span<const std::vector<LinkInput>> builds) {
  std::vector<LinkOptions> shares(builds.size(), options);
  if (options.specConstants.empty())
    return shares;
  std::vector<Reflection> constants;
  constants.reserve(builds.size());
  for (const std::vector<LinkInput> &inputs : builds)
    constants.push_back(constantsIn(inputs));
  for (std::size_t i = 0; i < builds.size(); ++i)
    std::erase_if(shares[i].specConstants, [&](const std::string &setting) {
      auto isIn = [&](const Reflection &each) { return hasConstant(each, setting); };
      return !isIn(constants[i]) && std::ranges::any_of(constants, isIn);
    });
  return shares;
}

Target targetOf(const DeviceBuild &build, const Target &generic) {
  Target target = {.spirvCeiling = build.spirvCeiling};
  if (build.form == SpirvForm && generic.spirvVersion <= build.spirvCeiling)
    target.spirvVersion = generic.spirvVersion;
  return target;
}

} // namespace

Result<Reflection> reflectionOf(std::string_view path, const PackModule &module) {
  if (module.reflection)
    return *module.reflection;
  Result<spirv::Module> parsed = spirv::readModule(path, module.contents.spirv);
  if (!parsed)
    return parsed.diagnostics();
  return spirv::reflect(*parsed, path);
}

bool hasConstant(const Reflection &reflection, std::string_view setting) {
  std::string_view key = setting.substr(0, setting.find('='));
  return std::ranges::any_of(reflection.specConstants, [&](const SpecConstantInfo &constant) {
    return constant.name == key || constant.id == spirv::parseConstantId(key);
  });
}

Result<PackModule> linkModules(std::vector<LinkInput> inputs, const LinkOptions &options,
                               const Target &target) {
  std::vector<BuildRow> rows = matchBuilds(inputs);
  if (rows.empty())
    return linkCode(std::move(inputs), options, target);
  if (std::ranges::none_of(inputs, [](auto &input) { return input.module.contents.lacksGeneric; }))
    rows.insert(rows.begin(), {nullptr, std::vector<const DeviceBuild *>(inputs.size())});

  std::vector<std::vector<LinkInput>> builds;
  for (const BuildRow &row : rows) {
    Result<std::vector<LinkInput>> chosen = inputsOf(row, inputs);
    if (!chosen)
      return chosen.diagnostics();
    builds.push_back(std::move(*chosen));
  }
  std::vector<LinkOptions> shares = shareOut(options, builds);

  PackModule output = {inputs.front().module.name, {.lacksGeneric = true}};
  Diagnostics messages;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const DeviceBuild *model = rows[i].model;
    if (model && model->form != SourceForm)
      for (LinkInput &input : builds[i])
        input.module.contents.sources.clear();
    Result<PackModule> linked =
        linkCode(std::move(builds[i]), shares[i], model ? targetOf(*model, target) : target);
    if (!linked || i == 0)
      append(messages, linked.diagnostics());
    if (!linked && model)
      messages.push_back(note({}, "in " + describeBuild(model->device)));
    if (!linked)
      return messages;

    if (i == 0) {
      output.reflection = std::move(linked->reflection);
    } else if (output.reflection && linked->reflection) { // It may know names that were stripped.
      mergeConstants(*output.reflection, *linked->reflection);
      mergeKernels(*output.reflection, *linked->reflection);
    }
    if (model)
      output.contents.builds.push_back({.device = model->device,
                                        .vendor = model->vendor,
                                        .spirvCeiling = model->spirvCeiling,
                                        .form = model->form,
                                        .code = std::move(linked->contents),
                                        .description = model->description,
                                        .generation = model->generation});
    else
      output.contents = std::move(linked->contents);
  }
  return {std::move(output), std::move(messages)};
}

} // namespace clc
