#include "Compiler/Package/DriverOptions.h"

#include "Compiler/Compile/CompileArguments.h"
#include "SPIRV/Reflect/Needs.h"
#include "Target/MathOptions.h"

#include <algorithm>
#include <map>
#include <set>

namespace clc {
namespace {

constexpr std::string_view uniformGroups = "-cl-uniform-work-group-size";

/// Most options permit something, so a linked module has them only if all its parts do. These
/// demand something, so one part is enough.
bool isDemand(std::string_view flag) {
  return flag == exactDivisionOption || flag == "-cl-kernel-arg-info" || flag == uniformGroups;
}

void addVendorFlags(std::vector<std::string> &flags, std::string_view conditionalOptions) {
  auto addOnce = [&](std::string_view flag) {
    if (std::ranges::count(flags, flag) == 0)
      flags.emplace_back(flag);
  };
  // A word of -Xdriver may be the value of the one before it, so they stay together.
  std::vector<std::string> unknown;
  for (std::string_view flag : split(conditionalOptions, " "))
    if (isVendorOption(flag))
      addOnce(flag);
    else if (flag != uniformGroups && !flag.starts_with("-cl-std="))
      unknown.emplace_back(flag);
  if (!unknown.empty())
    addOnce(join(unknown, " "));
}

} // namespace

ModuleContents driverOptionsOf(const CompileOptions &options) {
  std::set<std::string> flags(options.buildFlags.begin(), options.buildFlags.end());
  // These two have done all their work in the front end.
  flags.erase("-cl-single-precision-constant");
  flags.erase("-cl-strict-aliasing");
  return {.buildOptions = join({flags.begin(), flags.end()}, " "),
          .conditionalOptions = join(options.vendorFlags, " ")};
}

ModuleContents joinDriverOptions(std::span<const ModuleContents *const> parts,
                                 std::span<const std::string> linkFlags) {
  std::map<std::string_view, std::set<const ModuleContents *>> users;
  std::vector<std::string> vendorFlags;
  for (const ModuleContents *part : parts) {
    for (std::string_view flag : split(part->buildOptions, " "))
      users[flag].insert(part);
    addVendorFlags(vendorFlags, part->conditionalOptions);
  }
  std::set<std::string> flags(linkFlags.begin(), linkFlags.end());
  for (const auto &[flag, modules] : users)
    if (isDemand(flag) || modules.size() == parts.size())
      flags.emplace(flag);
  return {.buildOptions = join({flags.begin(), flags.end()}, " "),
          .conditionalOptions = join(vendorFlags, " ")};
}

void addLanguageOptions(ModuleContents &contents, const spirv::Module &module) {
  std::vector<std::string> flags;
  if (unsigned language = spirv::languageOf(module); language >= 200)
    flags.emplace_back(language < 300 ? "-cl-std=CL2.0" : "-cl-std=CL3.0");
  if (spirv::needsUniformGroups(module))
    flags.emplace_back(uniformGroups);
  addVendorFlags(flags, contents.conditionalOptions);
  contents.conditionalOptions = join(flags, " ");
}

} // namespace clc
