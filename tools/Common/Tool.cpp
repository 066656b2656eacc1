#include "Common/Tool.h"

#include "Common/Help.h"
#include "Common/OwnOptions.h"
#include "Common/Streams.h"

#include <algorithm>
#include <csignal>

namespace clc::tool {
namespace {

struct Parsed {
  CommandLine commandLine;
  Arguments ownOptions;
  const Query *query = nullptr;
};

std::vector<OptionSpec> allSpecs(const Tool &tool) {
  std::vector<OptionSpec> specs(tool.libraryOptions.begin(), tool.libraryOptions.end());
  auto addBothNames = [&](const auto &option) {
    specs.push_back(option.spec);
    if (!option.shortName.empty())
      specs.push_back({option.shortName, option.spec.value});
  };
  std::ranges::for_each(tool.options, addBothNames);
  std::ranges::for_each(queries(), addBothNames);
  return specs;
}

template <typename Entry>
const Entry *findByName(std::span<const Entry> entries, std::string_view name) {
  for (const Entry &entry : entries)
    if (entry.spec.name == name || entry.shortName == name)
      return &entry;
  return nullptr;
}

/// CLI11 can't parse options such as -cl-std=, so the arguments are sorted by owner first.
Result<Parsed> parse(const Tool &tool, const ExpandedArguments &given) {
  std::span<const std::string> rest = given.arguments;
  std::vector<OptionSpec> specs = allSpecs(tool);
  Parsed parsed;
  auto &[operands, libraryOptions] = parsed.commandLine;
  while (!rest.empty() && !parsed.query) {
    auto first = rest.begin();
    if (*first == "--") {
      operands.insert(operands.end(), first + 1, rest.end());
      break;
    }
    if (*first == "-" || !first->starts_with('-')) {
      operands.push_back(*first);
      rest = rest.subspan(1);
      continue;
    }
    Result<ParsedOption> option = takeOption(specs, rest);
    if (!option)
      return option.diagnostics();
    if (const auto *own = findByName<Option>(tool.options, option->name)) {
      if (own->spec.name == "--output")
        if (Status distinct = refuseToOverwrite(option->value, given.responseFiles); !distinct)
          return distinct.diagnostics();
      if (isClangStyle(own->spec))
        std::visit([&](auto *variable) { assign(*variable, option->value); }, own->variable);
      else if (!own->spec.value.empty() && option->value.empty()) // CLI11 would take the next word.
        parsed.ownOptions.insert(parsed.ownOptions.end(), {std::string(own->spec.name), ""});
      else
        parsed.ownOptions.insert(parsed.ownOptions.end(), first, rest.begin());
    } else if (const Query *query = findByName(queries(), option->name)) {
      parsed.query = query;
    } else {
      libraryOptions.insert(libraryOptions.end(), first, rest.begin());
    }
  }
  return parsed;
}

Status parseAndWork(const Tool &tool, const Arguments &given,
                    const std::function<Status(const CommandLine &)> &work) {
  Result<ExpandedArguments> arguments = expandResponseFiles(given);
  if (!arguments)
    return arguments.diagnostics();
  Result<Parsed> parsed = parse(tool, *arguments);
  if (!parsed)
    return parsed.diagnostics();
  if (parsed->query)
    return writeOutput("-", parsed->query->answer(tool));
  if (Status read = readOwnOptions(tool, parsed->ownOptions); !read)
    return read;
  return work(parsed->commandLine);
}

int exitStatus(const Diagnostics &diagnostics) {
  int status = 0;
  for (const Diagnostic &diagnostic : diagnostics)
    if (diagnostic.severity == Severity::Error)
      status = std::max(status, static_cast<int>(diagnostic.fault));
  return status;
}

} // namespace

int report(std::string_view toolName, const std::function<Status()> &work) {
  Diagnostics diagnostics;
  try {
    diagnostics = work().diagnostics();
  } catch (const std::bad_alloc &) {
    diagnostics = {internalError({}, "out of memory")};
  } catch (const std::exception &exception) {
    diagnostics = {internalError({}, exception.what())};
  }
  printDiagnostics(toolName, diagnostics);
  return exitStatus(diagnostics);
}

int run(const Tool &tool, int argc, char **argv,
        const std::function<Status(const CommandLine &)> &work) {
  // A closed pipe and a limit on file size become ordinary write errors.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return report(tool.name, [&] { return parseAndWork(tool, {argv + 1, argv + argc}, work); });
}

} // namespace clc::tool
