#include "Common/OwnOptions.h"

#include "Common/Help.h"
#include "Support/Text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace clc::tool {
namespace {

std::string allNames(std::string_view shortName, std::string_view name) {
  return fmt::format("{}{}{}", shortName, shortName.empty() ? "" : ",", name);
}

/// Refuses a value that `accepts` doesn't.
CLI::Validator takes(const Option &option, const std::string &wanted,
                     const std::function<bool(const std::string &)> &accepts) {
  std::string_view name = option.shortName.empty() ? option.spec.name : option.shortName;
  return {[=](const std::string &text) {
            return accepts(text)
                       ? ""
                       : fmt::format("{} takes {}, not '{}'", name, wanted, printable(text));
          },
          ""};
}

template <typename Number>
CLI::Validator takesNumber(const Option &option) {
  return takes(option, fmt::format("a number of {}", option.unit), [](const std::string &text) {
    Number number{};
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && *end == '\0' && std::isfinite(number) && text[0] != '-';
  });
}

CLI::Option *declare(CLI::App &app, const Option &option, bool *flag) {
  return app.add_flag_callback(allNames(option.shortName, option.spec.name),
                               [flag] { *flag = true; });
}

template <typename Variable>
CLI::Option *declare(CLI::App &app, const Option &option, Variable *variable) {
  CLI::Option *declared = app.add_option(allNames(option.shortName, option.spec.name));
  if constexpr (std::is_same_v<Variable, std::uint64_t>)
    declared->check(takesNumber<std::uint64_t>(option));
  else if constexpr (std::is_same_v<Variable, std::optional<double>>)
    declared->check(takesNumber<double>(option));
  if (std::vector<std::string> choices = choicesIn(option.spec.value); !choices.empty())
    declared->check(
        takes(option, "'" + join(choices, "' or '") + "'",
              [=](const std::string &text) { return std::ranges::count(choices, text) > 0; }));
  return declared->take_all()->each(
      [variable](const std::string &text) { assign(*variable, text); });
}

void declareAll(CLI::App &app, std::span<const Option> options) {
  app.set_help_flag();
  for (const Option &option : options) {
    if (isClangStyle(option.spec))
      continue;
    std::visit([&](auto *variable) { return declare(app, option, variable); }, option.variable)
        ->description(std::string(option.spec.help))
        ->group(option.spec.help.empty() ? "" : "Options")
        ->required(option.isRequired);
  }
  for (const Option &option : options) {
    for (std::string_view other : option.excludes)
      app.get_option(std::string(option.spec.name))->excludes(std::string(other));
    if (!option.needs.empty())
      app.get_option(std::string(option.spec.name))->needs(std::string(option.needs));
  }
}

/// Declaring the others too would take a twentieth of a cache hit's time.
std::vector<Option> optionsThatMatter(const Tool &tool, const Arguments &arguments) {
  auto matters = [&](const Option &option) {
    auto mentions = [&](std::string_view argument) {
      return argument.starts_with(option.spec.name) ||
             (!option.shortName.empty() && argument.starts_with(option.shortName));
    };
    return option.isRequired || std::ranges::any_of(arguments, mentions);
  };
  std::vector<Option> options;
  std::ranges::copy_if(tool.options, std::back_inserter(options), matters);
  bool namesOthers = std::ranges::any_of(
      options, [](const Option &given) { return !given.excludes.empty() || !given.needs.empty(); });
  return namesOthers ? tool.options : options;
}

/// The error's text, with its first `from` replaced.
std::string reworded(const CLI::Error &error, std::string_view from, std::string_view to) {
  std::string text = error.what();
  return text.replace(text.find(from), from.size(), to);
}

class Formatter : public CLI::Formatter {
public:
  explicit Formatter(const Tool &tool) : tool(tool) { column_width(helpColumn); }

  std::string make_usage(const CLI::App *, std::string name) const override {
    std::string text = fmt::format("\nUsage: {} [OPTIONS] {}\n\nExamples:\n", name, tool.operands);
    for (const Example &example : tool.examples)
      text += fmt::format("  {}\n      {}\n", example.command, example.purpose);
    return text;
  }

  std::string make_option_name(const CLI::Option *declared, bool) const override {
    std::vector<ListedOption> listed = listedOptions(tool);
    return std::ranges::find(listed, declared->get_name(),
                             [](const ListedOption &option) { return option.spec.name; })
        ->synopsis();
  }

  std::string make_option_opts(const CLI::Option *) const override { return ""; }

private:
  const Tool &tool;
};

} // namespace

Status readOwnOptions(const Tool &tool, Arguments arguments) {
  CLI::App app;
  declareAll(app, optionsThatMatter(tool, arguments));
  try {
    std::ranges::reverse(arguments);
    app.parse(std::move(arguments));
  } catch (const CLI::ValidationError &error) {
    std::string_view text = error.what();
    return usageError(std::string(text.substr(text.find(' ') + 1)));
  } catch (const CLI::ExcludesError &error) {
    return usageError(reworded(error, " excludes ", " and ") + " can't be combined");
  } catch (const CLI::RequiresError &error) {
    return usageError(reworded(error, " requires ", " needs "));
  } catch (const CLI::ParseError &error) {
    return usageError(error.what());
  }
  return ok();
}

std::string describeOwnOptions(const Tool &tool) {
  CLI::App app(fmt::format("{}: {}", tool.name, tool.summary), std::string(tool.name));
  app.formatter(std::make_shared<Formatter>(tool));
  declareAll(app, tool.options);
  for (const Query &query : queries())
    if (!query.spec.help.empty())
      app.add_flag(allNames(query.shortName, query.spec.name))
          ->description(std::string(query.spec.help))
          ->group("Options");
  return app.help();
}

} // namespace clc::tool
