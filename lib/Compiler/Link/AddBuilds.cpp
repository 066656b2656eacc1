#include "Compiler/Link/AddBuilds.h"

#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/BackEnd.h"
#include "Compiler/Link/LinkBuilds.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

Result<ModuleContents> codeFromGeneric(const std::string &path, const PackModule &module,
                                       const Device &device, BuildForm form) {
  const ModuleContents &generic = module.contents;
  if (generic.lacksGeneric || (form == SourceForm && generic.sources.empty()))
    return inputError(path, fmt::format("module '{}' has no {} from which to make a build for '{}'",
                                        printable(module.name),
                                        generic.lacksGeneric ? "generic build" : "embedded source",
                                        printable(device.target.deviceName)));
  ModuleContents code = {.spirv = generic.spirv,
                         .buildOptions = generic.buildOptions,
                         .conditionalOptions = generic.conditionalOptions};
  if (form == SourceForm)
    code.sources = generic.sources;
  if (form == SpirvForm) {
    Result<PackModule> lowered = linkModules({{path, {module.name, code}}}, {}, device.target);
    if (!lowered)
      return lowered.diagnostics();
    code.spirv = std::move(lowered->contents.spirv);
  }
  Status fits = checkCode(device, code, form, module.name, path);
  return fits ? Result<ModuleContents>(std::move(code), fits.diagnostics()) : fits.diagnostics();
}

/// A recording has a module for each compile too, which the link after it includes.
bool isProgram(const PackModule &module) {
  return !module.reflection->kernels.empty() && module.reflection->modules[0].imports.empty();
}

Diagnostics addBuildTo(const std::string &path, PackModule &module, const Device &device,
                       DeviceBuild build) {
  std::vector<DeviceBuild> &builds = module.contents.builds;
  if (!isProgram(module) || std::ranges::any_of(builds, [&](const DeviceBuild &other) {
        return other.device == build.device && other.form == build.form &&
               other.generation == build.generation;
      }))
    return {};
  Result<ModuleContents> code = codeFromGeneric(path, module, device, build.form);
  Diagnostics messages = code.diagnostics();
  if (!code)
    return messages;
  build.code = std::move(*code);
  builds.push_back(std::move(build));
  // A binary names its build by its place in the list, which may now change.
  if (std::erase_if(module.contents.binaries, [](auto &binary) { return binary.build != 0; }) > 0)
    messages.push_back(
        warning(path, fmt::format("the binaries of the builds for devices of module '{}' "
                                  "are dropped; run clc-bake on the output",
                                  printable(module.name))));
  return messages;
}

Diagnostics addBuildsFor(Session &session, const TargetOptions &target, const std::string &path,
                         std::span<PackModule> modules) {
  Result<Destination> destination = session.resolve(target);
  if (!destination)
    return destination.diagnostics();
  const Device &device = *destination->device;
  Result<std::vector<DeviceBuild>> forms = planForms(device, /*mayEmbedSource=*/true);
  if (!forms)
    return forms.diagnostics();
  DeviceBuild &build = forms->front();
  Result<std::vector<unsigned>> generations = generationsFor(build.form, target, &device);
  if (!generations)
    return generations.diagnostics();
  Diagnostics messages = destination.diagnostics();
  for (unsigned generation : *generations) {
    build.generation = generation;
    for (PackModule &module : modules)
      append(messages, addBuildTo(path, module, device, build));
  }
  return messages;
}

} // namespace

Result<std::string> addBuilds(Session &session, const LinkRequest &request,
                              const LinkArguments &arguments) {
  const auto &[path, bytes] = request.inputs.front();
  if (request.inputs.size() > 1 || !isContainer(bytes) || !isContainerPath(request.outputName))
    return usageError("--for adds builds to one container, and writes a .clpack container");
  Result<Container> container = readContainer(path, bytes);
  Result<std::vector<PackModule>> modules = unpackInput(path, bytes);
  if (!modules)
    return modules.diagnostics();
  Diagnostics messages = modules.diagnostics();
  TargetOptions target = arguments.target;
  for (const std::string &device : arguments.devices) {
    target.device = device;
    append(messages, addBuildsFor(session, target, path, *modules));
  }
  if (hasErrors(messages))
    return messages;
  Result<std::string> packed =
      after(std::move(messages), pack(request.outputName, std::move(*modules),
                                      {arguments.tag ? arguments.tag : container->reflection.tag}));
  if (!packed)
    return packed;
  return after(packed.diagnostics(), completeBuilds(session, request.outputName, std::move(*packed),
                                                    /*isLibrary=*/false));
}

} // namespace clc
