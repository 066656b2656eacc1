#include "Target/LinkOptions.h"

#include "Target/SharedOptions.h"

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
  if (option.name == "--bundle")
    arguments.bundle = true;
  else if (option.name == "--strip")
    arguments.strip = true;
  else if (option.name == "--drop-binaries")
    arguments.dropBinaries = true;
  else if (option.name == "--emit-ptx")
    arguments.emitPtx = true;
  else if (option.name == "--tag")
    arguments.tag = option.value;
  else if (option.name == "-create-library")
    arguments.link.createLibrary = true;
  else if (option.name == "-enable-link-options")
    arguments.link.enableLinkOptions = true;
  else if (option.name == "-cl-no-signed-zeroes")
    arguments.link.mathFlags.emplace_back("-cl-no-signed-zeros");
  else
    arguments.link.mathFlags.emplace_back(option.name);
  return ok();
}

} // namespace

std::span<const OptionSpec> linkOptionSpecs() {
  static constexpr OptionSpec specs[] = {
      {"--spec-constant", "NAME=VALUE", "Freeze a specialization constant, given by name or id"},
      {"--bundle", "", "Keep each input as a module of its own in a container"},
      {"--drop-binaries", "", "Leave out the driver binaries that clc-bake added"},
      {"--emit-ptx", "", "Write PTX, for NVIDIA's driver"},
      stripOption,
      tagOption,
      deviceOption,
      spirvVersionOption,
      optionsOption,
      {"-create-library", "", "Make a library: keep all exports, and allow undefined symbols"},
      {"-enable-link-options", "", "Let the math options of a later link change the library"},
      denormsAreZeroOption,
      noSignedZerosOption,
      {"-cl-no-signed-zeroes"}, // As OpenCL 1.2 spells it among the link options.
      finiteMathOption,
      unsafeMathOption,
      fastMathOption,
      noSubGroupProgressOption,
      exactDivisionOption};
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
  if (parsed.emitPtx && (parsed.link.createLibrary || parsed.bundle || parsed.tag))
    return usageError("--emit-ptx makes one finished program, which rules out -create-library, "
                      "--bundle and --tag");
  if (!parsed.emitPtx && std::ranges::count(parsed.link.mathFlags, exactDivisionOption.name) > 0)
    return usageError(std::string(exactDivisionOption.name) +
                      " is an option of a link only with --emit-ptx");
  return parsed;
}

} // namespace clc
