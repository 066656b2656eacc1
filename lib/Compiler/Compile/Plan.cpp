#include "Compiler/Compile/Plan.h"

#include "Compiler/Compile/SourceText.h"
#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/Forms.h"
#include "Compiler/Package/Pack.h"
#include "SPIRV/Binary.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace clc {
namespace {

/// What every job takes from this process.
Result<Job> blankJob() {
  Job job;
  if (char path[PATH_MAX]; getcwd(path, sizeof path))
    job.workingDirectory = path;
  if (const char *epoch = std::getenv("SOURCE_DATE_EPOCH"); epoch && *epoch) {
    constexpr std::uint64_t endOfYear9999 = 253402300799;
    job.sourceDateEpoch = parseUnsigned(epoch);
    if (!job.sourceDateEpoch || *job.sourceDateEpoch > endOfYear9999)
      return usageError(
          fmt::format("SOURCE_DATE_EPOCH must be a number of seconds since 1970, not '{}'", epoch));
  }
  return job;
}

std::string_view macroName(std::string_view option) {
  option.remove_prefix(2);
  return option.substr(0, option.find_first_of("=("));
}

/// A device's -D replaces a shared one, where Clang would warn of a second definition.
void dropReplacedMacros(std::vector<std::string> &macros, std::size_t sharedCount) {
  std::vector<std::string> own(macros.begin() + static_cast<std::ptrdiff_t>(sharedCount),
                               macros.end());
  macros.resize(sharedCount);
  std::erase_if(macros, [&](const std::string &shared) {
    return std::ranges::count(own, macroName(shared), macroName) > 0;
  });
  macros.insert(macros.end(), own.begin(), own.end());
}

Arguments concatenate(Arguments first, const Arguments &second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Each step returns whether the next may follow, and leaves its diagnostics in `diagnostics`.
class Planner {
public:
  Planner(Session &session, const CompileRequest &request, const CompileArguments &arguments)
      : session(session), request(request), arguments(arguments) {}

  Result<std::vector<PlannedBuild>> run() {
    Result<Job> job = blankJob();
    if (!keep(job) || !decodeAll(request.sources, sources) ||
        !decodeAll(request.headers, job->headers))
      return diagnostics;
    blank = std::move(*job);
    std::vector<Variant> variants = arguments.variants;
    variants.resize(std::max<std::size_t>(variants.size(), 1));
    if (!std::ranges::all_of(variants, [&](const Variant &each) { return planVariant(each); }))
      return diagnostics;
    return {std::move(builds), std::move(diagnostics)};
  }

private:
  /// A warning about what several builds share is given once.
  template <typename T>
  bool keep(const Result<T> &result) {
    for (const Diagnostic &diagnostic : result.diagnostics())
      if (std::ranges::count(diagnostics, diagnostic) == 0)
        diagnostics.push_back(diagnostic);
    return static_cast<bool>(result);
  }

  bool decodeAll(const std::vector<Input> &inputs, std::vector<TextFile> &texts) {
    for (const Input &input : inputs)
      if (arguments.options.checksBounds() && spirv::hasMagicNumber(input.bytes))
        texts.push_back({input.name, input.bytes});
      else if (Result<TextFile> text = decodeSource(input); keep(text))
        texts.push_back(std::move(*text));
    return texts.size() == inputs.size();
  }

  bool planVariant(const Variant &variant) {
    Arguments options = concatenate(request.options, variant.options);
    Result<CompileArguments> shared = parseCompileArguments(options);
    if (!keep(shared) || (!arguments.noGeneric && !planBuild(variant.name, *shared, false)))
      return false;
    return std::ranges::all_of(arguments.devices, [&](const DeviceRequest &device) {
      Result<CompileArguments> own = parseCompileArguments(concatenate(options, device.options));
      if (keep(own)) {
        own->target.device = device.device;
        dropReplacedMacros(own->options.macros, shared->options.macros.size());
        if (planBuild(variant.name, *own, true))
          return true;
      }
      diagnostics.push_back(note({}, fmt::format("in --for '{}'", printable(device.device))));
      return false;
    });
  }

  bool planBuild(const std::string &variant, const CompileArguments &own, bool isForDevice) {
    Result<Destination> destination = session.resolve(own.target);
    if (!keep(destination))
      return false;
    if (!isForDevice) {
      if (own.emitted && !keep(checkEmittable(*own.emitted, destination->device)))
        return false;
      Result<std::vector<unsigned>> generations = generationsFor(
          own.emitted ? own.emitted->id : SpirvForm, own.target, destination->device);
      if (keep(generations))
        planJobs(variant, own, *destination, std::nullopt, generations->front());
      return static_cast<bool>(generations);
    }
    Result<std::vector<DeviceBuild>> forms = planForms(*destination->device, arguments.embedSource);
    if (!keep(forms))
      return false;
    Result<std::vector<unsigned>> generations =
        generationsFor(forms->front().form, own.target, destination->device);
    return keep(generations) && std::ranges::all_of(*generations, [&](unsigned generation) {
             forms->front().generation = generation;
             return planEachForm(variant, own, *forms);
           });
  }

  bool planEachForm(const std::string &variant, const CompileArguments &own,
                    std::span<const DeviceBuild> forms) {
    for (const DeviceBuild &build : forms) {
      TargetOptions target = own.target;
      if (const std::optional<BackEnd> &backEnd = formOf(build.form).backEnd)
        target.featureChanges = concatenate(backEnd->moreFeatures, target.featureChanges);
      Result<Destination> extended = session.resolve(target);
      if (!keep(extended))
        return false;
      planJobs(variant, own, *extended, build, build.generation);
      builds.back().hasFallback = &build != &forms.back();
    }
    return true;
  }

  void planJobs(const std::string &variant, const CompileArguments &own,
                const Destination &destination, const std::optional<DeviceBuild> &forDevice,
                unsigned generation) {
    PlannedBuild build = {.variant = variant,
                          .forDevice = forDevice,
                          .device = destination.device,
                          .deviceFile = deviceFileOf(own.target.device),
                          .generation = generation};

    bool links = sources.size() > 1, packs = isContainerPath(request.outputName);
    const Form *form = forDevice ? &formOf(forDevice->form) : own.emitted;
    for (const TextFile &source : sources) {
      Job &job = build.jobs.emplace_back(blank);
      job.source = source;
      job.target = destination.target;
      job.wantsFlatSource = arguments.embedSource && !forDevice;
      job.options = own.optionsFor(source.name);
      if (own.languageFollowsDevice && !job.options.language.starts_with("CLC++"))
        job.options.language =
            build.device ? highestLanguage(*build.device, form ? form->id : SpirvForm) : "CL3.0";
      if (form && form->backEnd && form->backEnd->generations)
        job.options.macros.insert(job.options.macros.begin(),
                                  form->backEnd->generations->forSource(generation));
      // Linking and packing need the exports and names, and drop them afterwards.
      job.options.wholeProgram =
          !links && (job.options.wholeProgram || own.emitted || (packs && !own.linkable));
      job.options.strip = job.options.strip && !links && !packs && !own.emitted;
      if (form && form->fitJob)
        form->fitJob(job, forDevice ? build.device : nullptr);
    }
    builds.push_back(std::move(build));
  }

  Session &session;
  const CompileRequest &request;
  const CompileArguments &arguments;
  Job blank;
  std::vector<TextFile> sources;
  std::vector<PlannedBuild> builds;
  Diagnostics diagnostics;
};

} // namespace

Result<std::vector<PlannedBuild>> planBuilds(Session &session, const CompileRequest &request,
                                             const CompileArguments &arguments) {
  return Planner(session, request, arguments).run();
}

} // namespace clc
