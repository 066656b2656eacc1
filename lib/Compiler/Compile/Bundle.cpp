#include "Compiler/Compile/Bundle.h"

#include "Compiler/Compile/Compile.h"
#include "Compiler/Package/Pack.h"
#include "Support/Parallel.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

bool areOptionsOf(const SourceOptions &options, const Input &source) {
  return options.source == source.name || options.source == moduleNameFor(source.name);
}

/// The options have been parsed before.
Arguments withoutOptions(const Arguments &arguments, const std::vector<std::string_view> &names) {
  Result<std::vector<ParsedOption>> options = parseOptions(compileOptionSpecs(), arguments);
  Arguments kept;
  for (const auto &[name, value] : *options) {
    if (std::ranges::count(names, name) > 0)
      continue;
    const OptionSpec &spec = *findOption(compileOptionSpecs(), name);
    if (spec.value.empty() || spec.joined)
      kept.push_back(std::string(name) + value);
    else
      kept.insert(kept.end(), {std::string(name), value});
  }
  return kept;
}

Status checkBundle(const CompileRequest &request, const CompileArguments &arguments) {
  if (request.sources.empty())
    return usageError("no input files");
  if (!isContainerPath(request.outputName))
    return usageError("--bundle needs a container: name the output *.clpack");
  if (!arguments.variants.empty())
    return usageError("--bundle names each module after its source, which rules out --variant");
  for (const SourceOptions &own : arguments.sourceOptions)
    if (std::ranges::none_of(request.sources, [&](auto &each) { return areOptionsOf(own, each); }))
      return usageError(fmt::format("--source-options names '{}', which is none of the sources",
                                    printable(own.source)));
  return ok();
}

} // namespace

std::vector<CompileRequest> splitBundle(const CompileRequest &request,
                                        const CompileArguments &arguments) {
  Arguments shared = withoutOptions(request.options, {"--bundle", "--source-options", "--tag"});
  Arguments forOwnDevices = withoutOptions(shared, {"--for", "--device"});
  forOwnDevices.emplace_back("--no-generic");

  CompileRequest blank = request;
  blank.sources.clear();
  std::vector<CompileRequest> parts;
  for (const Input &source : request.sources) {
    Arguments own;
    for (const SourceOptions &each : arguments.sourceOptions)
      if (areOptionsOf(each, source))
        own.insert(own.end(), each.options.begin(), each.options.end());
    Result<CompileArguments> parsed = parseCompileArguments(own);
    CompileRequest &part = parts.emplace_back(blank);
    part.sources = {source};
    part.options = parsed && !parsed->devices.empty() ? forOwnDevices : shared;
    part.options.insert(part.options.end(), own.begin(), own.end());
  }
  return parts;
}

Result<CompileOutput> compileBundle(Session &session, const CompileRequest &request,
                                    const CompileArguments &arguments) {
  if (Status usable = checkBundle(request, arguments); !usable)
    return usable.diagnostics();
  std::vector<CompileRequest> parts = splitBundle(request, arguments);
  std::vector<Result<CompileOutput>> results(parts.size(), Diagnostics());
  Diagnostics messages;
  runInParallel(
      parts.size(), session.jobs(),
      [&](std::size_t i) { results[i] = compileRequest(session, parts[i]); },
      [&](std::size_t i) { append(messages, results[i].diagnostics()); });
  if (hasErrors(messages))
    return messages;

  CompileOutput output;
  std::set<std::string> known;
  cache::Task task{{"bundle"}, {request.outputName}};
  for (const Result<CompileOutput> &result : results) {
    task.inputs.emplace_back(result->bytes);
    for (const std::string &path : result->dependencies)
      if (known.insert(path).second)
        output.dependencies.push_back(path);
  }
  std::string tag = serialize(arguments.tag);
  task.inputs.emplace_back(tag);
  Result<std::string> bytes =
      session.cached(request.outputName, task, [&]() -> Result<std::string> {
        std::vector<PackModule> modules;
        for (const Result<CompileOutput> &result : results) {
          Result<std::vector<PackModule>> own = unpackInput(request.outputName, result->bytes);
          if (!own)
            return own.diagnostics();
          modules.push_back(std::move(own->front()));
        }
        return pack(request.outputName, std::move(modules), {arguments.tag});
      });
  append(messages, bytes.diagnostics());
  if (!bytes)
    return messages;
  output.bytes = std::move(*bytes);
  return {std::move(output), std::move(messages)};
}

} // namespace clc
