#include "Bake/Constants.h"

#include "SPIRV/Link/Literals.h"
#include "SPIRV/Reflect/Scalars.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <set>

namespace clc {
namespace {

/// Each is a build by the driver, so more would be a mistake.
constexpr std::size_t mostCombinations = 1024;

/// The values asked for, by the id of the constant.
using Choices = std::map<std::uint32_t, std::set<std::uint64_t>>;

Status addValues(const SpecConstantInfo &constant, std::string_view key, std::string_view values,
                 Choices &choices, std::string_view file) {
  const spirv::NamedScalar *known = spirv::findScalar(constant.type.value_or(""));
  spirv::NamedScalar scalar =
      known ? *known : spirv::NamedScalar{{}, {spv::Op::OpTypeInt, 8 * constant.size}};
  for (std::string_view text : split(values, ",")) {
    std::optional<std::uint64_t> bits = spirv::parseScalar(text, scalar.type, scalar.sign);
    if (!bits)
      return inputError(file,
                        fmt::format("'{}' does not fit specialization constant {}: expected {}",
                                    printable(text), printable(key),
                                    spirv::describeRange(scalar.type, scalar.sign)));
    choices[constant.id].insert(*bits);
  }
  return ok();
}

Status readSetting(const Reflection &reflection, std::string_view setting,
                   std::vector<Choices> &byModule, std::string_view file) {
  std::string_view key = setting.substr(0, setting.find('='));
  std::string_view values = setting.substr(std::min(key.size() + 1, setting.size()));
  if (key.empty() || split(values, ",").empty())
    return usageError(
        fmt::format("--spec-constant takes NAME=VALUE or ID=VALUE, not '{}'", printable(setting)));
  std::vector<std::string_view> names;
  bool isKnown = false;
  for (const SpecConstantInfo &constant : reflection.specConstants) {
    if (constant.name)
      names.emplace_back(*constant.name);
    if (constant.name != key && constant.id != spirv::parseConstantId(key))
      continue;
    isKnown = true;
    if (Status added = addValues(constant, key, values, byModule[constant.module], file); !added)
      return added;
  }
  if (!isKnown)
    return inputError(file, fmt::format("no specialization constant '{}'{}", printable(key),
                                        printable(didYouMean(key, names))));
  return ok();
}

Result<std::vector<ConstantBits>> combine(const Choices &choices) {
  std::vector<ConstantBits> sets(1);
  for (const auto &[id, values] : choices) {
    if (sets.size() * values.size() > mostCombinations)
      return usageError(fmt::format("the values of --spec-constant make more than the limit of {} "
                                    "combinations",
                                    mostCombinations));
    std::vector<ConstantBits> longer;
    for (const ConstantBits &set : sets)
      for (std::uint64_t bits : values)
        longer.emplace_back(set)[id] = bits;
    sets = std::move(longer);
  }
  return sets;
}

} // namespace

Result<std::vector<std::vector<ConstantBits>>>
combineConstants(const Reflection &reflection, const std::vector<std::string> &settings,
                 std::string_view file) {
  std::vector<Choices> byModule(reflection.modules.size());
  for (const std::string &setting : settings)
    if (Status read = readSetting(reflection, setting, byModule, file); !read)
      return read.diagnostics();
  std::vector<std::vector<ConstantBits>> all;
  for (const Choices &choices : byModule) {
    Result<std::vector<ConstantBits>> sets = combine(choices);
    if (!sets)
      return sets.diagnostics();
    all.push_back(std::move(*sets));
  }
  return all;
}

} // namespace clc
