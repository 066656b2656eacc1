#include "Driver/Compile.h"

#include "Driver/Embed/Source.h"
#include "Driver/Inspect.h"
#include "Driver/Link.h"
#include "Driver/SourceText.h"
#include "SPIRV/Binary.h"
#include "Support/Parallel.h"
#include "Support/Text.h"
#include "Target/CompileArguments.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace clc {
namespace {

/// One source, compiled for one variant.
struct Unit {
  std::string variant;
  Job job;
  JobResult result;
  std::vector<SourceUnit> embedded;
};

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

/// Each step returns whether the next may follow, and leaves its diagnostics in `diagnostics`.
class Compilation {
public:
  Compilation(Session &session, const CompileRequest &request, CompileArguments arguments)
      : session(session), request(request), arguments(std::move(arguments)),
        wantsContainer(isContainerPath(request.outputName)) {}

  Result<CompileOutput> run() {
    if (keep(checkRequest()) && planUnits() && compileUnits() && makeOutput())
      return {std::move(output), std::move(diagnostics)};
    return std::move(diagnostics);
  }

private:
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
    const char *containerOption = arguments.embedSource           ? "--embed-source"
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

  bool decodeAll(const std::vector<Input> &inputs, std::vector<TextFile> &texts) {
    for (const Input &input : inputs)
      if (Result<TextFile> text = decodeSource(input); keep(text))
        texts.push_back(std::move(*text));
    return texts.size() == inputs.size();
  }

  bool planUnits() {
    Result<Job> blank = blankJob();
    std::vector<TextFile> sources;
    if (!keep(blank) || !decodeAll(request.sources, sources) ||
        !decodeAll(request.headers, blank->headers))
      return false;
    if (arguments.variants.empty())
      return planVariant({}, arguments, *blank, sources);
    return std::ranges::all_of(arguments.variants, [&](const Variant &variant) {
      Arguments all = request.options;
      all.insert(all.end(), variant.options.begin(), variant.options.end());
      Result<CompileArguments> parsed = parseCompileArguments(all);
      return keep(parsed) && planVariant(variant.name, *parsed, *blank, sources);
    });
  }

  bool planVariant(const std::string &name, const CompileArguments &variant, Job job,
                   const std::vector<TextFile> &sources) {
    Result<Destination> destination = session.resolve(variant.target);
    // A warning about what the variants share is given once.
    if (destination.diagnostics() != diagnostics)
      keep(destination);
    if (!destination)
      return false;
    device = destination->device;
    job.target = std::move(destination->target);
    job.wantsFlatSource = arguments.embedSource;
    for (const TextFile &source : sources) {
      job.source = source;
      job.options = variant.optionsFor(source.name);
      // Linking and packing need the exports and names, and drop them afterwards.
      job.options.wholeProgram =
          !links() && (job.options.wholeProgram || (wantsContainer && !arguments.linkable));
      job.options.strip = job.options.strip && !links() && !wantsContainer;
      units.push_back({name, job});
    }
    return true;
  }

  bool compileUnits() {
    runInParallel(
        units.size(), session.jobs(), [&](std::size_t i) { compile(units[i]); },
        [&](std::size_t i) { report(std::span(units).first(i), units[i]); });
    return !hasErrors(diagnostics);
  }

  void compile(Unit &unit) {
    unit.result = session.compile(unit.job);
    if (unit.job.wantsFlatSource)
      unit.embedded = {embedSource(unit.job, std::move(unit.result.flatSource))};
  }

  void report(std::span<const Unit> earlier, const Unit &unit) {
    for (const FileAccess &access : unit.result.accesses)
      if (access.found == FileAccess::Found::File ||
          access.found == FileAccess::Found::FileContents)
        addDependency(access.path);
    const Diagnostics &messages = unit.result.diagnostics;
    auto saidTheSame = [&](const Unit &other) { return other.result.diagnostics == messages; };
    if (messages.empty() || std::ranges::any_of(earlier, saidTheSame))
      return;
    append(diagnostics, messages);
    if (!unit.variant.empty())
      diagnostics.push_back(note(unit.job.source.name, "in variant '" + unit.variant + "'"));
  }

  void addDependency(std::string_view path) {
    while (path.starts_with("./"))
      path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
    if (knownDependencies.emplace(path).second)
      output.dependencies.emplace_back(path);
  }

  bool makeOutput() {
    if (device)
      addDependency(deviceFileOf(arguments.target.device));
    bool hasName = (links() || arguments.variants.size() > 1) && !request.outputName.empty();
    const std::string &name = hasName ? request.outputName : request.sources.front().name;

    Result<std::string> bytes =
        links() || wantsContainer ? combineUnits() : std::move(units.front().result.output);
    if (!keep(bytes) || (makesModule() && !keep(checkRunnable(device, name, *bytes))))
      return false;
    if (makesModule() && arguments.assembly) {
      bytes = spirv::disassemble(name, *bytes);
      if (!keep(bytes))
        return false;
    }
    output.bytes = std::move(*bytes);
    return true;
  }

  Result<std::string> combineUnits() {
    std::string settings = serialize(std::vector<std::string>{
        serialize(wantsContainer), serialize(arguments.linkable), serialize(arguments.tag),
        serialize(arguments.options.strip), serialize(request.sources.size())});
    cache::Task task{{"combine"}, {request.outputName}};
    for (const Unit &unit : units) {
      settings +=
          serialize(std::vector{unit.variant, moduleNameFor(unit.job.source.name),
                                hostBuildOptions(unit.job.options), serialize(unit.job.target)});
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

  Result<PackModule> moduleOf(std::span<const Unit> variant) const {
    std::vector<LinkInput> inputs;
    for (const auto &[name, job, result, embedded] : variant)
      inputs.push_back({job.source.name,
                        {moduleNameFor(job.source.name),
                         {result.output, hostBuildOptions(job.options), embedded}}});
    if (!links())
      return std::move(inputs.front().module);
    return linkModules(std::move(inputs), linkOptions(), variant.front().job.target);
  }

  Result<std::string> packUnits() const {
    Diagnostics messages;
    std::vector<PackModule> modules;
    for (std::size_t first = 0; first < units.size(); first += request.sources.size()) {
      Result<PackModule> module = moduleOf(std::span(units).subspan(first, request.sources.size()));
      append(messages, module.diagnostics());
      if (!module)
        return messages;
      if (!units[first].variant.empty())
        module->name = units[first].variant;
      modules.push_back(std::move(*module));
    }
    return after(std::move(messages), pack(request.outputName, std::move(modules), packOptions()));
  }

  Session &session;
  const CompileRequest &request;
  const CompileArguments arguments;
  const bool wantsContainer;
  const Device *device = nullptr;
  std::vector<Unit> units; ///< By variant, and within that by source.
  std::set<std::string> knownDependencies;
  CompileOutput output;
  Diagnostics diagnostics;
};

} // namespace

Result<CompileOutput> compileRequest(Session &session, const CompileRequest &request) {
  Result<CompileArguments> arguments = parseCompileArguments(request.options);
  if (!arguments)
    return arguments.diagnostics();
  return Compilation(session, request, std::move(*arguments)).run();
}

} // namespace clc
