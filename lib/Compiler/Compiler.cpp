#include "clc-tools/compiler.hpp"

#include "Compiler/Compile/Compile.h"
#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/BackEnd.h"
#include "Compiler/Link/AddBuilds.h"
#include "Compiler/Link/Link.h"
#include "Compiler/Link/LinkArguments.h"
#include "Compiler/Package/Inspect.h"
#include "Target/MathOptions.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

/// For the cache's key. Unlike the options as spelled, it has the target but no device file's path.
std::string describeSettings(const LinkArguments &arguments, const Target &target) {
  // These bindings stop compiling when a member is added.
  const auto &[link, targetOptions, bundle, strip, dropBinaries, emitted, tag, devices] = arguments;
  const auto &[createLibrary, enableLinkOptions, mathFlags, specConstants] = link;
  return serialize(createLibrary) + serialize(enableLinkOptions) + serialize(bundle) +
         serialize(strip) + serialize(dropBinaries) + serialize(tag) + serialize(mathFlags) +
         serialize(specConstants) + serialize(target);
}

Result<std::string> linkOrRecall(Session &session, const LinkRequest &request,
                                 const LinkArguments &arguments, const Target &target) {
  bool wantsContainer = isContainerPath(request.outputName);
  std::string settings = describeSettings(arguments, target) + serialize(wantsContainer);
  cache::Task task{{"link"}, {request.outputName}};
  for (const Input &input : request.inputs) {
    task.inputs.emplace_back(input.bytes);
    task.labels.emplace_back(input.name);
    // Only a bare module is named after its file.
    if (wantsContainer && !isContainer(input.bytes))
      settings += serialize(moduleNameFor(input.name));
  }
  task.inputs.emplace_back(settings);

  return session.cached(request.outputName, task, [&] {
    LinkJob job{.outputPath = request.outputName,
                .options = arguments.link,
                .target = target,
                .pack = {arguments.tag, arguments.strip},
                .bundle = arguments.bundle,
                .dropBinaries = arguments.dropBinaries};
    for (const Input &input : request.inputs)
      job.files.push_back({input.name, input.bytes});
    return runLinkJob(std::move(job));
  });
}

/// Prefers the device's own, and then the newest that the generation runs. Null if there is none.
const DeviceBuild *findBuildToEmit(const ModuleContents &module, BuildForm form,
                                   std::string_view device, unsigned generation) {
  auto rank = [&](const DeviceBuild &build) {
    bool fits = build.generation <= generation;
    return std::tuple(fits, build.device == device, fits ? build.generation : ~build.generation);
  };
  const DeviceBuild *best = nullptr;
  for (const DeviceBuild &build : module.builds)
    if (build.form == form && (!best || rank(build) > rank(*best)))
      best = &build;
  return best;
}

Result<std::string> linkForBackEnd(Session &session, const LinkRequest &request,
                                   const LinkArguments &arguments, const Destination &destination) {
  const Form &form = *arguments.emitted;
  if (isContainerPath(request.outputName))
    return usageError(fmt::format("{} cannot make a .clpack container; compile with --for {}",
                                  form.backEnd->option.name, form.backEnd->stockDevice));
  if (Status suits = checkEmittable(form, destination.device); !suits)
    return suits.diagnostics();
  LinkJob job{{}, request.outputName, arguments.link, destination.target};
  for (const Input &input : request.inputs)
    job.files.push_back({input.name, input.bytes});
  Result<PackModule> linked = linkFiles(std::move(job));
  if (!linked)
    return linked.diagnostics();
  const std::string &name = request.inputs.size() > 1 ? request.outputName : request.inputs[0].name;
  ModuleContents code = linked->contents;
  Result<std::vector<unsigned>> generations =
      generationsFor(form.id, arguments.target, destination.device);
  if (!generations)
    return generations.diagnostics();
  unsigned generation = generations->front();
  const DeviceBuild *own =
      findBuildToEmit(linked->contents, form.id, destination.target.deviceName, generation);
  if (own && arguments.target.generations.empty() && !destination.device)
    generation = own->generation;
  if (own)
    code = own->code;
  else if (code.lacksGeneric)
    return inputError(name, fmt::format("there is neither a generic build nor one of {} to link",
                                        form.name.title));
  if (std::ranges::count(arguments.link.mathFlags, exactDivisionOption) > 0)
    code.buildOptions += " " + std::string(exactDivisionOption);
  if (destination.device)
    if (Status fits = checkCode(*destination.device, code, form.id, linked->name, name); !fits)
      return fits.diagnostics();
  return after(linked.diagnostics(), runBackEnd(session, form, name, code, destination.device,
                                                generation, arguments.strip));
}

} // namespace

struct Compiler::Implementation {
  explicit Implementation(CompilerSettings settings) : session(std::move(settings)) {}
  Session session;
};

Compiler::Compiler(CompilerSettings settings)
    : implementation(std::make_unique<Implementation>(std::move(settings))) {}

Compiler::~Compiler() = default;

Result<CompileOutput> Compiler::compile(const CompileRequest &request) {
  Session session = implementation->session.forCall(request.sources.size());
  return compileRequest(session, request);
}

Result<std::string> Compiler::link(const LinkRequest &request) {
  Result<LinkArguments> arguments = parseLinkArguments(request.options);
  if (!arguments)
    return arguments.diagnostics();
  if (request.inputs.empty())
    return usageError("no input files");
  Session session = implementation->session.forCall(request.inputs.size());
  if (!arguments->devices.empty())
    return addBuilds(session, request, *arguments);
  Result<Destination> destination = session.resolve(arguments->target);
  if (!destination)
    return destination.diagnostics();
  if (arguments->emitted)
    return after(destination.diagnostics(),
                 linkForBackEnd(session, request, *arguments, *destination));

  Result<std::string> bytes = after(
      destination.diagnostics(), linkOrRecall(session, request, *arguments, destination->target));
  if (bytes)
    bytes =
        after(bytes.diagnostics(), completeBuilds(session, request.outputName, std::move(*bytes),
                                                  arguments->link.createLibrary));
  if (!bytes || !destination->device)
    return bytes;
  Status runnable = after(bytes.diagnostics(),
                          checkRunnable(session, *destination->device, request.outputName, *bytes));
  if (!runnable)
    return runnable.diagnostics();
  return {std::move(*bytes), runnable.diagnostics()};
}

Result<std::string> Compiler::specialize(const Input &input,
                                         const std::map<std::string, std::string> &constants) {
  LinkRequest request{{input}};
  for (const auto &[constant, value] : constants)
    request.options.push_back("--spec-constant=" + constant + "=" + value);
  if (isContainer(input.bytes)) {
    request.outputName = moduleNameFor(input.name) + ".clpack";
    if (Result<Reflection> contents = reflect(input); contents && contents->tag)
      request.options.push_back("--tag=" + *contents->tag);
  }
  return link(request);
}

Result<std::string> Compiler::pack(const std::vector<Input> &inputs,
                                   const std::vector<std::string> &options) {
  LinkRequest request{inputs, {"--bundle"}, "bundle.clpack"};
  request.options.insert(request.options.end(), options.begin(), options.end());
  return link(request);
}

Result<Reflection> reflect(const Input &input) {
  Result<Container> container = readAsContainer(input.name, input.bytes);
  if (!container)
    return container.diagnostics();
  if (isContainer(input.bytes))
    addPrivateMemory(*container);
  return {std::move(container->reflection), container.diagnostics()};
}

} // namespace clc
