#include "Compiler/Forms/BackEnd.h"

#include "Compiler/Package/Agreement.h"
#include "Support/Parallel.h"
#include "Support/Text.h"
#include "clc-tools/reader.hpp"

#include <algorithm>

namespace clc {
namespace {

bool hasIncompleteBuild(std::string_view bytes) {
  Pack pack = Pack::openMemory(bytes.data(), bytes.size());
  for (clc_module module : pack.modules())
    for (std::uint32_t i = 1; i <= clc_pack_build_count(pack.get(), module.index); ++i)
      if (Candidate build = clc_pack_build(pack.get(), module.index, i, false);
          build.form < BuildFormCount && formOf(static_cast<BuildForm>(build.form)).backEnd &&
          build.sourceCount == 0)
        return true;
  return false;
}

struct Wanted {
  DeviceBuild *build;
  bool hasFallback; ///< The device has a build of source too.
  Diagnostics messages = {};
};

std::vector<Wanted> findWanted(Container &container) {
  std::vector<Wanted> wanted;
  for (ModuleContents &module : container.contents)
    for (DeviceBuild &build : module.builds)
      if (formOf(build.form).backEnd && build.code.sources.empty())
        wanted.push_back({&build, std::ranges::any_of(module.builds, [&](const DeviceBuild &other) {
                            return other.form == SourceForm && other.device == build.device;
                          })});
  return wanted;
}

Result<std::string> runBackEndOf(Session &session, const std::string &name,
                                 const DeviceBuild &build) {
  const Form &form = formOf(build.form);
  if (!form.backEnd->describe)
    return runBackEnd(session, form, name, build.code, nullptr, build.generation, false);
  Result<Device> device = parseDevice(name, build.description);
  if (!device || !form.suits(*device))
    return inputError(name, "damaged container: a build's description of its device is invalid");
  device->target.deviceName = build.device;
  return runBackEnd(session, form, name, build.code, &*device, build.generation, false);
}

} // namespace

Result<std::string> runBackEnd(Session &session, const Form &form, std::string name,
                               const ModuleContents &code, const Device *device,
                               unsigned generation, bool strip) {
  Job job{.source = {std::move(name), code.spirv}};
  job.options.strip = strip;
  for (std::string_view flag : split(code.buildOptions, " "))
    job.options.buildFlags.emplace_back(flag);
  for (std::string_view flag : split(code.conditionalOptions, " "))
    job.options.vendorFlags.emplace_back(flag);
  if (generation != 0 && form.backEnd->generations)
    job.options.buildFlags.push_back(form.backEnd->generations->forBackEnd(generation));
  if (form.backEnd->fitJob)
    form.backEnd->fitJob(job, device);
  JobResult result = session.runBackEnd(job, form.name.title);
  if (hasErrors(result.diagnostics))
    return std::move(result.diagnostics);
  return {std::move(result.output), std::move(result.diagnostics)};
}

void addBackEndNeeds(DeviceBuild &build) {
  const std::optional<BackEnd> &backEnd = formOf(build.form).backEnd;
  if (backEnd && backEnd->needsOf && !build.code.sources.empty())
    build.needs.features = backEnd->needsOf(build.code.sources.front().text);
}

Result<std::string> completeBuilds(Session &session, const std::string &name, std::string bytes,
                                   bool isLibrary) {
  if (!isContainer(bytes) || !hasIncompleteBuild(bytes))
    return bytes;
  Result<Container> container = readContainer(name, bytes);
  if (!container)
    return container.diagnostics();
  std::vector<Wanted> wanted = findWanted(*container);
  Diagnostics messages;
  auto make = [&](std::size_t i) {
    auto &[build, hasFallback, own] = wanted[i];
    Result<std::string> made = runBackEndOf(session, name, *build);
    if (made)
      build->code.sources = {
          {.name = std::string(formOf(build->form).name.key), .text = std::move(*made)}};
    addBackEndNeeds(*build);
    if (made || !isLibrary)
      own = made.diagnostics();
    if (hasErrors(own) && hasFallback)
      own = {warnOfLostForm(*build, SourceForm, own)};
    else if (hasErrors(own))
      own.push_back(note(name, "in " + describeBuild(build->device)));
  };
  runInParallel(wanted.size(), session.jobs(), make,
                [&](std::size_t i) { append(messages, wanted[i].messages); });
  if (hasErrors(messages))
    return messages;
  return after(std::move(messages), writeContainer(name, *container));
}

} // namespace clc
