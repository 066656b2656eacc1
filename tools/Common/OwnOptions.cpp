#include "Common/OwnOptions.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace clc::tool {
namespace {

void declare(CLI::App &app, const std::string &name, bool *flag) {
  app.add_flag_callback(name, [flag] { *flag = true; });
}

template <typename Variable>
void declare(CLI::App &app, const std::string &name, Variable *variable) {
  CLI::callback_t assign = [variable](const CLI::results_t &values) {
    if constexpr (std::is_same_v<Variable, std::vector<std::string>>)
      *variable = values;
    else
      *variable = values.back();
    return true;
  };
  app.add_option(name, std::move(assign))->take_all();
}

} // namespace

Status readOwnOptions(std::span<const Option> options, Arguments arguments) {
  CLI::App app;
  for (const Option &option : options)
    std::visit([&](auto *variable) { declare(app, longName(option), variable); }, option.variable);
  try {
    std::ranges::reverse(arguments);
    app.parse(std::move(arguments));
  } catch (const CLI::ParseError &error) {
    return usageError(error.what());
  }
  return ok();
}

} // namespace clc::tool
