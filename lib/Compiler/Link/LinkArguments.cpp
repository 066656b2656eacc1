#include "Compiler/Link/LinkArguments.h"

#include "Support/Text.h"
#include "Target/MathOptions.h"
#include "Target/SharedOptions.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

Status addSpecConstant(const std::string &setting, LinkOptions &options) {
  std::size_t equals = setting.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == setting.size())
    return usageError("--spec-constant takes NAME=VALUE or ID=VALUE, not '" + setting + "'");
  options.specConstants.push_back(setting);
  return ok();
}

Status takeLinkOption(const ParsedOption &option, LinkArguments &arguments) {
  Result<bool> isTargetOption = takeTargetOption(option, arguments.target);
  if (!isTargetOption)
    return isTargetOption.diagnostics();
  if (*isTargetOption)
    return ok();

  if (option.name == "--spec-constant")
    return addSpecConstant(option.value, arguments.link);
  if (formEmittedBy(option.name) || formWithGenerationsFrom(option.name))
    return takeBackEndOption(option, arguments.emitted, arguments.target);
  if (option.name == "--bundle")
    arguments.bundle = true;
  else if (option.name == "--strip")
    arguments.strip = true;
  else if (option.name == "--drop-binaries")
    arguments.dropBinaries = true;
  else if (option.name == "--for")
    arguments.devices.push_back(option.value);
  else if (option.name == "--tag")
    arguments.tag = option.value;
  else if (option.name == "-create-library")
    arguments.link.createLibrary = true;
  else if (option.name == "-enable-link-options")
    arguments.link.enableLinkOptions = true;
  else if (option.name == "-cl-no-signed-zeroes")
    arguments.link.mathFlags.emplace_back(noSignedZerosOption);
  else
    arguments.link.mathFlags.emplace_back(option.name);
  return ok();
}

} // namespace

std::span<const OptionSpec> linkOptionSpecs() {
  static constexpr OptionSpec fixed[] = {
      {"--spec-constant", "NAME=VALUE", "Freeze a specialization constant, given by name or id"},
      {"--bundle", "", "Keep each input as a module of its own in a container"},
      {"--drop-binaries", "", "Leave out the driver binaries that clc-bake added"},
      stripOption,
      tagOption,
      {"--for", "DEVICE", "Add to one container a build for this device; it repeats"},
      deviceOption,
      spirvVersionOption,
      optionsOption,
      {"-create-library", "", "Make a library: keep all exports, and allow undefined symbols"},
      {"-enable-link-options", "", "Let the math options of a later link change the library"},
      {"-cl-no-signed-zeroes"}, // As OpenCL 1.2 spells it among the link options.
      noSubGroupProgressOption};
  static const std::vector<OptionSpec> specs = [] {
    std::vector<OptionSpec> all(std::begin(fixed), std::end(fixed));
    for (const OptionSpec &option : backEndOptions())
      all.insert(std::ranges::find(all, stripOption.name, &OptionSpec::name), option);
    for (const MathOption &option : allMathOptions())
      if (option.isForLink)
        all.push_back(option.spec);
    return all;
  }();
  return specs;
}

Result<LinkArguments> parseLinkArguments(const Arguments &arguments) {
  Result<std::vector<ParsedOption>> options = parseOptions(linkOptionSpecs(), arguments);
  if (!options)
    return options.diagnostics();
  LinkArguments parsed;
  for (const ParsedOption &option : *options)
    if (Status taken = takeLinkOption(option, parsed); !taken)
      return taken.diagnostics();
  if (parsed.link.enableLinkOptions && !parsed.link.createLibrary)
    return usageError("-enable-link-options needs -create-library");
  if (parsed.emitted && (parsed.link.createLibrary || parsed.bundle || parsed.tag))
    return usageError(fmt::format("{} makes one finished program, which rules out "
                                  "-create-library, --bundle and --tag",
                                  parsed.emitted->backEnd->option.name));
  if (!parsed.emitted && std::ranges::count(parsed.link.mathFlags, exactDivisionOption) > 0) {
    std::vector<std::string> names;
    for (const Form &form : allForms())
      if (form.backEnd)
        names.emplace_back(form.backEnd->option.name);
    return usageError(fmt::format("{} is an option of a link only with {}", exactDivisionOption,
                                  join(names, " or ")));
  }
  for (const ParsedOption &option : *options)
    if (option.name == "--for" && option.value.empty())
      return usageError("--for needs the name of a device");
    else if (!parsed.devices.empty() && option.name != "--for" && option.name != tagOption.name &&
             !formWithGenerationsFrom(option.name))
      return usageError(fmt::format("--for only adds builds, which rules out {}", option.name));
  if (parsed.devices.empty())
    if (Status applies = checkGenerationsApply(parsed.emitted, parsed.target); !applies)
      return applies.diagnostics();
  if (Status finished = finishEmitting(parsed.emitted, parsed.target); !finished)
    return finished.diagnostics();
  return parsed;
}

} // namespace clc
