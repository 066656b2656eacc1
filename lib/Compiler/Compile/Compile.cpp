#include "Compiler/Compile/Compile.h"

#include "Compiler/Compile/Bundle.h"
#include "Compiler/Compile/CompileArguments.h"
#include "Compiler/Compile/Plan.h"
#include "Compiler/Devices/DeviceCheck.h"
#include "Compiler/Forms/BackEnd.h"
#include "Compiler/Forms/Forms.h"
#include "Compiler/Link/Link.h"
#include "Compiler/Package/Agreement.h"
#include "Compiler/Package/DriverOptions.h"
#include "Compiler/Package/EmbedSource.h"
#include "SPIRV/Binary.h"
#include "Support/Parallel.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

/// One source, compiled for one build.
struct Unit {
  const PlannedBuild &build;
  const Job &job;
  JobResult result;
  std::vector<SourceUnit> embedded;
  bool needsBackEnd = false; ///< It failed as source, but only for lack of what a back end has.
};

bool hasFailed(const Unit &unit) { return hasErrors(unit.result.diagnostics); }

/// Clang leaves out its own. Those of the builds and the back ends go here, with their notes.
void dropWarnings(Diagnostics &diagnostics) {
  Diagnostics kept;
  bool isWarning = false;
  for (Diagnostic &each : diagnostics) {
    if (each.severity != Severity::Note)
      isWarning = each.severity == Severity::Warning;
    if (!isWarning)
      kept.push_back(std::move(each));
  }
  diagnostics = std::move(kept);
}

/// Each step returns whether the next may follow, and leaves its diagnostics in `diagnostics`.
class Compilation {
public:
  Compilation(Session &session, const CompileRequest &request, CompileArguments arguments)
      : session(session), request(request), arguments(std::move(arguments)),
        wantsContainer(isContainerPath(request.outputName)) {}

  Result<CompileOutput> run() {
    if (keep(checkRequest()) && planUnits() && compileUnits() && explain() && makeOutput()) {
      hideWarningsIfAsked();
      return {std::move(output), std::move(diagnostics)};
    }
    if (!isRepeatedWithLines && std::ranges::any_of(diagnostics, isLineHint))
      if (Result<CompileOutput> located = withLines().run(); !located) {
        diagnostics = located.diagnostics();
        std::erase_if(diagnostics, isLineHint);
      }
    return std::move(diagnostics);
  }

private:
  static bool isLineHint(const Diagnostic &told) { return told.message == featureLineHint; }

  /// Only with lines in the module can a message about it have them.
  Compilation withLines() const {
    CompileArguments unstripped = arguments;
    unstripped.options.strip = false;
    Compilation again(session, request, std::move(unstripped));
    again.isRepeatedWithLines = true;
    return again;
  }

  void hideWarningsIfAsked() {
    if (std::ranges::count(arguments.options.warningFlags, "-w") > 0)
      dropWarnings(diagnostics);
  }

  bool explain() {
    if (!arguments.explainFeatures || !makesModule())
      return true;
    hideWarningsIfAsked(); // The notes below would seem to belong to the last one.
    Compilation again = withLines();
    if (!again.planUnits() || !again.compileUnits())
      return keep(Status(again.diagnostics));
    for (std::size_t first = 0; first < units.size(); first += request.sources.size()) {
      std::span parts = std::span(again.units).subspan(first, request.sources.size());
      const auto &[build, job, result, embedded, needsBackEnd] = parts.front();
      if (job.driverMacros || std::ranges::any_of(parts, hasFailed))
        continue;
      // The real link tells of any error.
      Result<PackModule> made = again.moduleOf(parts);
      Diagnostics notes =
          made ? explainFeatures(job.source.name, made->contents.spirv) : Diagnostics();
      append(diagnostics, notes);
      if (!notes.empty())
        append(diagnostics, placeOf(build, job.source.name));
    }
    return true;
  }

  template <typename T>
  bool keep(const Result<T> &result) {
    append(diagnostics, result.diagnostics());
    return static_cast<bool>(result);
  }

  bool makesModule() const { return arguments.options.output == OutputKind::Module; }
  bool links() const { return request.sources.size() > 1; }

  Status checkRequest() const {
    if (request.sources.empty())
      return usageError("no input files");
    if (links() && !makesModule())
      return usageError("-E, -M, -emit-llvm and -fsyntax-only make one output for each source, so "
                        "several sources cannot share an output");
    if (wantsContainer && (!makesModule() || arguments.assembly))
      return usageError("-E, -M, -S, -emit-llvm and -fsyntax-only cannot make a .clpack container");
    if (arguments.noGeneric && (arguments.devices.empty() || !arguments.target.device.empty()))
      return usageError(arguments.devices.empty()
                            ? "--no-generic needs --for, or there would be no build"
                            : "--device is for the generic build, which --no-generic leaves out");
    if (arguments.emitted && makesModule()) {
      const BackEnd &backEnd = *arguments.emitted->backEnd;
      if (wantsContainer || (arguments.assembly && !backEnd.isSpirv) || arguments.linkable)
        return usageError(fmt::format("{} makes one finished program, which rules out -c{} and a "
                                      ".clpack container; --for {} puts {} in one",
                                      backEnd.option.name, backEnd.isSpirv ? "" : ", -S",
                                      backEnd.stockDevice, arguments.emitted->name.title));
    }
    if (arguments.devices.empty() && !wantsContainer)
      if (Status applies = checkGenerationsApply(arguments.emitted, arguments.target); !applies)
        return applies;
    const char *containerOption = !arguments.devices.empty()      ? "--for"
                                  : arguments.embedSource         ? "--embed-source"
                                  : arguments.tag                 ? "--tag"
                                  : arguments.variants.size() > 1 ? "more than one --variant"
                                                                  : nullptr;
    if (containerOption && !wantsContainer)
      return usageError(
          fmt::format("{} needs a container: name the output *.clpack", containerOption));
    if (arguments.linkable && arguments.options.wholeProgram && links())
      return usageError("-c with several sources makes a library, which --whole-program rules out");
    return ok();
  }

  bool planUnits() {
    Result<std::vector<PlannedBuild>> planned = planBuilds(session, request, arguments);
    if (!keep(planned))
      return false;
    builds = std::move(*planned);
    for (PlannedBuild &build : builds)
      for (Job &job : build.jobs) {
        if (isRepeatedWithLines && !job.driverMacros) {
          job.options.debugInfo = true;
          job.options.strip = false;
        }
        units.push_back({build, job});
      }
    return true;
  }

  bool compileUnits() {
    compileAll(units);
    for (std::size_t i = 0; i < builds.size(); ++i)
      fallBackToSource(
          builds[i], std::span(units).subspan(i * request.sources.size(), request.sources.size()));
    for (std::size_t i = 0; i < units.size(); ++i)
      report(std::span(units).first(i), units[i]);
    if (!arguments.devices.empty() && hasErrors(diagnostics) &&
        std::ranges::none_of(units,
                             [&](auto &unit) { return unit.build.forDevice && hasFailed(unit); }))
      diagnostics.push_back(note({}, "only the generic build fails; --no-generic leaves it out"));
    return !hasErrors(diagnostics);
  }

  void compileAll(std::span<Unit> all) {
    runInParallel(
        all.size(), session.jobs(), [&](std::size_t i) { compile(all[i]); }, [](std::size_t) {});
  }

  /// A driver that takes SPIR-V may know more as source: extensions that its version of SPIR-V
  /// can't express, and its vendor's own. `parts` are the build's units.
  void fallBackToSource(PlannedBuild &build, std::span<Unit> parts) {
    auto failed = std::ranges::find_if(parts, hasFailed);
    if (!arguments.embedSource || !build.forDevice || build.forDevice->form != SpirvForm ||
        failed == parts.end())
      return;
    PlannedBuild source = build;
    source.forDevice->form = SourceForm;
    source.forDevice->spirvCeiling.reset();
    std::vector<Unit> trials;
    for (Job &job : source.jobs) {
      formOf(SourceForm).fitJob(job, source.device);
      trials.push_back({source, job});
    }
    compileAll(trials);
    if (std::ranges::any_of(trials, hasFailed))
      return;

    diagnostics.push_back(warnOfLostForm(*build.forDevice, SourceForm, failed->result.diagnostics));
    build.forDevice = source.forDevice;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      build.jobs[i] = source.jobs[i];
      parts[i].result = std::move(trials[i].result);
      parts[i].embedded = std::move(trials[i].embedded);
    }
  }

  void compile(Unit &unit) {
    unit.result = session.compile(unit.job);
    if (makesModule() && unit.build.device && !hasFailed(unit))
      append(unit.result.diagnostics, checkLanguageOf(unit).diagnostics());
    if (const PlannedBuild *preferred = preferredTo(unit.build); preferred && hasFailed(unit)) {
      Job trial = unit.job;
      trial.target = preferred->jobs.front().target;
      unit.needsBackEnd = !hasErrors(session.compile(trial).diagnostics);
    }
    if (unit.job.wantsFlatSource)
      unit.embedded = {embedSource(unit.job, std::move(unit.result.flatSource))};
  }

  void report(std::span<const Unit> earlier, const Unit &unit) {
    for (const FileAccess &access : unit.result.accesses)
      if (access.found == FileAccess::Found::File ||
          access.found == FileAccess::Found::FileContents)
        addDependency(access.path);
    const Diagnostics &messages = unit.result.diagnostics;
    if (hasErrors(messages) && mayFail(unit))
      return diagnostics.push_back(warnOfLoss(unit.build, messages));
    auto saidTheSame = [&](const Unit &other) {
      return other.result.diagnostics == messages && !(hasFailed(other) && mayFail(other));
    };
    if (messages.empty() || std::ranges::any_of(earlier, saidTheSame))
      return;
    append(diagnostics, messages);
    append(diagnostics, placeOf(unit.build, unit.job.source.name));
  }

  static Diagnostics placeOf(const PlannedBuild &build, std::string_view file) {
    Diagnostics notes;
    if (!build.variant.empty())
      notes.push_back(note(file, "in variant '" + build.variant + "'"));
    if (build.forDevice)
      notes.push_back(note(file, "in " + describeBuild(build.forDevice->device)));
    return notes;
  }

  Status checkLanguageOf(const Unit &unit) const {
    const auto &[build, job, result, embedded, needsBackEnd] = unit;
    BuildForm form = build.forDevice           ? build.forDevice->form
                     : arguments.emitted       ? arguments.emitted->id
                     : job.target.spirvCeiling ? SpirvForm
                                               : SourceForm;
    return checkLanguage(*build.device, job.options.language, form, job.source.name);
  }

  /// Against --device. It comes after the cache, whose keys leave out the device's limits.
  Status checkGeneric(std::string_view name, std::string_view bytes) const {
    const PlannedBuild &first = builds.front();
    // An object for a later link with a back end is judged by that link.
    if (first.forDevice || !first.device || (arguments.linkable && onlyFormOf(*first.device)))
      return ok();
    if (arguments.emitted)
      return checkCode(*first.device, {std::string(bytes)}, arguments.emitted->id,
                       moduleNameFor(name), name);
    return checkRunnable(session, *first.device, name, bytes, {.isCompiledForIt = true});
  }

  void addDependency(std::string_view path) {
    while (path.starts_with("./"))
      path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
    if (knownDependencies.emplace(path).second)
      output.dependencies.emplace_back(path);
  }

  bool makeOutput() {
    for (const PlannedBuild &build : builds)
      if (!build.deviceFile.empty())
        addDependency(build.deviceFile);
    bool hasName = (links() || arguments.variants.size() > 1) && !request.outputName.empty();
    const std::string &name = hasName ? request.outputName : request.sources.front().name;

    Result<std::string> bytes =
        links() || wantsContainer ? combineUnits() : std::move(units.front().result.output);
    if (!keep(bytes) || (makesModule() && !keep(checkGeneric(name, *bytes))) ||
        hasErrors(diagnostics))
      return false;
    if (makesModule() && (arguments.emitted || !arguments.devices.empty())) {
      bytes = withBackEnds(name, std::move(*bytes));
      if (!keep(bytes))
        return false;
    }
    if (makesModule() && arguments.assembly) {
      bytes = spirv::disassemble(name, *bytes);
      if (!keep(bytes))
        return false;
    }
    output.bytes = std::move(*bytes);
    return true;
  }

  Result<std::string> withBackEnds(const std::string &name, std::string bytes) {
    ModuleContents code = driverOptionsOf(units.front().job.options);
    if (arguments.emitted)
      code.spirv.swap(bytes);
    Result<std::string> made =
        arguments.emitted
            ? runBackEnd(session, *arguments.emitted, name, code, builds.front().device,
                         builds.front().generation, arguments.options.strip)
            : completeBuilds(session, name, std::move(bytes), arguments.linkable);
    if (made || isRepeatedWithLines || session.isOutOfTime() ||
        made.diagnostics().front().fault != Fault::Input)
      return made;
    Result<CompileOutput> located = withLines().run();
    if (located)
      return made;
    diagnostics.clear();
    return located.diagnostics();
  }

  bool hasCompiled(const PlannedBuild &build) const {
    return std::ranges::none_of(
        units, [&](const Unit &unit) { return &unit.build == &build && hasFailed(unit); });
  }

  /// The build whose fallback this is, or null. One of the two is enough for their device.
  const PlannedBuild *preferredTo(const PlannedBuild &build) const {
    auto isBefore = [&](const PlannedBuild &other) { return &other + 1 == &build; };
    auto before = std::ranges::find_if(builds, isBefore);
    return before != builds.end() && before->hasFallback ? &*before : nullptr;
  }

  /// Once the builds before it have compiled.
  bool mayFail(const Unit &unit) const {
    return unit.build.hasFallback || (unit.needsBackEnd && hasCompiled(*preferredTo(unit.build)));
  }

  Diagnostic warnOfLoss(const PlannedBuild &build, const Diagnostics &errors) const {
    const PlannedBuild *kept = build.hasFallback ? &build + 1 : preferredTo(build);
    return warnOfLostForm(*build.forDevice, kept->forDevice->form, errors);
  }

  /// All that a build of --for takes from its device.
  static std::string describeDevice(const PlannedBuild &build) {
    if (!build.forDevice)
      return "";
    std::string text = serialize(build.forDevice->form) + serialize(build.generation);
    for (const auto &[property, value] : build.device->properties)
      text += serialize(property) + serialize(value);
    return text;
  }

  Result<std::string> combineUnits() {
    std::string settings = serialize(std::vector<std::string>{
        serialize(wantsContainer), serialize(arguments.linkable), serialize(arguments.tag),
        serialize(arguments.options.strip), serialize(request.sources.size())});
    cache::Task task{{"combine"}, {request.outputName}};
    for (const Unit &unit : units) {
      ModuleContents options = driverOptionsOf(unit.job.options);
      settings += serialize(std::vector{unit.build.variant, moduleNameFor(unit.job.source.name),
                                        options.buildOptions, options.conditionalOptions,
                                        serialize(unit.job.target), describeDevice(unit.build)});
      task.labels.emplace_back(unit.job.source.name);
      task.inputs.emplace_back(unit.result.output);
      for (const SourceUnit &source : unit.embedded)
        task.inputs.insert(task.inputs.end(), {source.name, source.options, source.text});
    }
    task.inputs.emplace_back(settings);
    return session.cached(request.outputName, task,
                          [&] { return wantsContainer ? packUnits() : linkUnits(); });
  }

  PackOptions packOptions() const { return {arguments.tag, arguments.options.strip}; }
  LinkOptions linkOptions() const { return {.createLibrary = arguments.linkable}; }

  Result<std::string> linkUnits() const {
    LinkJob job{{}, request.outputName, linkOptions(), units.front().job.target, packOptions()};
    for (const Unit &unit : units)
      job.files.push_back({unit.job.source.name, unit.result.output});
    return runLinkJob(std::move(job));
  }

  Result<PackModule> moduleOf(std::span<const Unit> parts) const {
    std::vector<LinkInput> inputs;
    for (const auto &[build, job, result, embedded, needsBackEnd] : parts) {
      ModuleContents contents = driverOptionsOf(job.options);
      contents.spirv = result.output;
      contents.sources = embedded;
      inputs.push_back({job.source.name, {moduleNameFor(job.source.name), std::move(contents)}});
    }
    if (!links())
      return std::move(inputs.front().module);
    return linkModules(std::move(inputs), linkOptions(), parts.front().job.target);
  }

  /// Adds a build to the last module, or starts the next with it.
  Status addBuild(std::span<const Unit> parts, std::vector<PackModule> &modules) const {
    const PlannedBuild &build = parts.front().build;
    Result<PackModule> made = moduleOf(parts);
    if (!made)
      return made.diagnostics();
    std::string name = build.variant.empty() ? made->name : build.variant;
    if (modules.empty() || modules.back().name != name)
      modules.push_back({name, {.lacksGeneric = true}});
    ModuleContents &contents = modules.back().contents;
    if (!build.forDevice) {
      contents = std::move(made->contents);
      return ok(made.diagnostics());
    }
    DeviceBuild added = *build.forDevice;
    added.code = std::move(made->contents);
    Status fits = checkCode(*build.device, added.code, added.form, name, request.outputName);
    if (fits)
      contents.builds.push_back(std::move(added));
    return fits;
  }

  Result<std::string> packUnits() const {
    Diagnostics messages;
    std::vector<PackModule> modules;
    const PlannedBuild *spare = nullptr;
    for (std::size_t first = 0; first < units.size(); first += request.sources.size()) {
      std::span parts = std::span(units).subspan(first, request.sources.size());
      if (std::ranges::any_of(parts, hasFailed))
        continue;
      const PlannedBuild &build = parts.front().build;
      Status added = addBuild(parts, modules);
      if (added && build.hasFallback)
        spare = &build + 1;
      if (!added && (build.hasFallback ? hasCompiled(*(&build + 1)) : &build == spare)) {
        messages.push_back(warnOfLoss(build, added.diagnostics()));
        continue;
      }
      append(messages, added.diagnostics());
      if (added)
        continue;
      if (build.forDevice)
        append(messages, placeOf(build, request.outputName));
      return messages;
    }
    return after(std::move(messages), pack(request.outputName, std::move(modules), packOptions()));
  }

  Session &session;
  const CompileRequest &request;
  const CompileArguments arguments;
  const bool wantsContainer;
  bool isRepeatedWithLines = false;
  std::vector<PlannedBuild> builds;
  std::vector<Unit> units; ///< By build, and within that by source.
  std::set<std::string> knownDependencies;
  CompileOutput output;
  Diagnostics diagnostics;
};

} // namespace

Result<CompileOutput> compileRequest(Session &session, const CompileRequest &request) {
  Result<CompileArguments> arguments = parseCompileArguments(request.options);
  if (!arguments)
    return arguments.diagnostics();
  if (arguments->bundle)
    return compileBundle(session, request, *arguments);
  return Compilation(session, request, std::move(*arguments)).run();
}

} // namespace clc
