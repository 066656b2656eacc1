#include "Support/Arguments.h"

#include "Support/Limits.h"
#include "Support/Text.h"

#include <fmt/core.h>

namespace clc {
namespace {

bool isLong(const OptionSpec &spec) { return spec.name.starts_with("--"); }

bool matches(const OptionSpec &spec, std::string_view argument) {
  if (!argument.starts_with(spec.name))
    return false;
  std::string_view rest = argument.substr(spec.name.size());
  return rest.empty() || (isLong(spec) ? rest.starts_with('=') : !spec.value.empty());
}

Diagnostic unknownOption(std::span<const OptionSpec> specs, std::string_view argument) {
  if (!argument.starts_with('-'))
    return usageError(fmt::format("expected an option, but found '{}'", argument));
  std::vector<std::string_view> names;
  for (const OptionSpec &spec : specs)
    names.push_back(spec.name);
  std::string_view name = argument.substr(0, argument.find('='));
  return usageError(fmt::format("unknown option '{}'{}", argument, didYouMean(name, names)));
}

Status parseInto(std::vector<ParsedOption> &options, std::span<const OptionSpec> specs,
                 std::span<const std::string> arguments, bool isNested) {
  while (!arguments.empty()) {
    Result<ParsedOption> option = takeOption(specs, arguments);
    if (!option)
      return option.diagnostics();
    if (option->name != "--options") {
      options.push_back(std::move(*option));
      continue;
    }
    if (isNested)
      return usageError("'--options' cannot be used inside '--options'");
    Result<Arguments> inner = splitArguments(option->value);
    if (!inner)
      return inner.diagnostics();
    if (Status parsed = parseInto(options, specs, *inner, true); !parsed)
      return parsed;
  }
  return ok();
}

bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool isQuote(char c) { return c == '"' || c == '\''; }
bool continuesLine(std::string_view text) {
  return text.starts_with("\\\n") || text.starts_with("\\\r\n");
}

bool isEscapable(char c, char openQuote) {
  if (openQuote != 0)
    return openQuote == '"' && (c == '"' || c == '\\');
  return isQuote(c) || c == '\\' || c == ' ' || c == '\t';
}

class ResponseFileReader {
public:
  Status expand(const Arguments &arguments, unsigned depth) {
    for (const std::string &argument : arguments) {
      sawLastOption = sawLastOption || argument == "--";
      if (sawLastOption || argument.size() < 2 || argument.front() != '@')
        expanded.arguments.push_back(argument);
      else if (Status read = readFile(argument.substr(1), depth + 1); !read)
        return read;
    }
    return ok();
  }

  ExpandedArguments expanded;

private:
  Status readFile(const std::string &path, unsigned depth) {
    if (depth > limits::responseFileNesting)
      return blame(path, fmt::format("response files nest deeper than the limit of {}; does one "
                                     "name itself?",
                                     limits::responseFileNesting));
    Result<std::string> text = readTextFile(path, limits::responseFileSize);
    if (!text)
      return blame(path, fmt::format("response file: {}; an option's value that starts with '@' "
                                     "is written as in --tag=@{}",
                                     text.diagnostics().front().message, printable(path)));
    // Files that name each other several times grow exponentially within the limit on nesting.
    bytesRead += text->size();
    expanded.responseFiles.push_back(path);
    if (expanded.responseFiles.size() > limits::responseFileCount ||
        bytesRead > limits::responseFileSize)
      return blame(path, fmt::format("the response files pass the limit of {} files or {} MiB",
                                     limits::responseFileCount,
                                     limits::responseFileSize / limits::mebibyte));
    if (text->find('\0') != std::string::npos)
      return blame(path, "this is a binary file, not a response file");
    Result<Arguments> arguments = splitArguments(*text);
    if (!arguments)
      return blame(path, arguments.diagnostics().front().message);
    return expand(*arguments, depth);
  }

  static Diagnostic blame(const std::string &path, std::string message) {
    Diagnostic error = usageError(std::move(message));
    error.file = path;
    return error;
  }

  bool sawLastOption = false;
  std::size_t bytesRead = 0;
};

} // namespace

const OptionSpec *findOption(std::span<const OptionSpec> specs, std::string_view argument) {
  const OptionSpec *longest = nullptr;
  for (const OptionSpec &spec : specs)
    if (matches(spec, argument) && (!longest || spec.name.size() > longest->name.size()))
      longest = &spec;
  return longest;
}

Result<ParsedOption> takeOption(std::span<const OptionSpec> specs,
                                std::span<const std::string> &arguments) {
  const std::string &argument = arguments.front();
  arguments = arguments.subspan(1);
  const OptionSpec *spec = findOption(specs, argument);
  if (!spec)
    return unknownOption(specs, argument);

  bool hasJoinedValue = argument.size() > spec->name.size();
  if (spec->value.empty() && hasJoinedValue)
    return usageError(fmt::format("option '{}' takes no value", spec->name));
  if (spec->value.empty())
    return ParsedOption{spec->name};
  if (hasJoinedValue)
    return ParsedOption{spec->name, argument.substr(spec->name.size() + (isLong(*spec) ? 1 : 0))};
  if (spec->joined && isLong(*spec))
    return ParsedOption{spec->name};
  if (spec->joined || arguments.empty())
    return usageError(fmt::format("option '{}' needs a value: {}", spec->name, spec->value));
  ParsedOption option{spec->name, arguments.front()};
  arguments = arguments.subspan(1);
  return option;
}

Result<std::vector<ParsedOption>> parseOptions(std::span<const OptionSpec> specs,
                                               std::span<const std::string> arguments) {
  std::vector<ParsedOption> options;
  if (Status parsed = parseInto(options, specs, arguments, false); !parsed)
    return parsed.diagnostics();
  return options;
}

Result<Arguments> splitArguments(std::string_view text) {
  Arguments arguments;
  bool inArgument = false;
  char openQuote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (openQuote == 0 && (isSpace(c) || (!inArgument && continuesLine(text.substr(i))))) {
      inArgument = false;
      continue;
    }
    if (!std::exchange(inArgument, true))
      arguments.emplace_back();
    if (c == '\\' && i + 1 < text.size() && isEscapable(text[i + 1], openQuote))
      arguments.back() += text[++i];
    else if (isQuote(c) && (openQuote == 0 || openQuote == c))
      openQuote = openQuote == 0 ? c : '\0';
    else
      arguments.back() += c;
  }
  if (openQuote != 0)
    return usageError(fmt::format("missing closing quote ({}) after '{}'", openQuote,
                                  printable(arguments.back().substr(0, 60))));
  return arguments;
}

Result<ExpandedArguments> expandResponseFiles(const Arguments &arguments) {
  ResponseFileReader reader;
  if (Status read = reader.expand(arguments, 0); !read)
    return read.diagnostics();
  return std::move(reader.expanded);
}

} // namespace clc
