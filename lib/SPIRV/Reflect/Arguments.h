// The records of a kernel's arguments.

#ifndef CLC_SPIRV_REFLECT_ARGUMENTS_H
#define CLC_SPIRV_REFLECT_ARGUMENTS_H

#include "SPIRV/Reflect/Budget.h"
#include "SPIRV/Reflect/Types.h"

namespace clc::spirv {

/// Takes what it can from a kernel's description, and the rest from its parameters' types.
class ArgumentReflector {
public:
  ArgumentReflector(const Index &index, const Types &types, const DescriptionReader &descriptions,
                    Budget &budget)
      : index(index), types(types), descriptions(descriptions), budget(budget) {}

  /// `description` is null, or has as many arguments as `function`.
  std::vector<ArgumentInfo> reflect(std::string_view kernel, const Function &function,
                                    const KernelDescription *description);

  /// Whether a struct was too large or too deep for all its nested members to be listed.
  bool omittedFields() const { return omitted; }

private:
  using Fields = std::optional<std::vector<FieldInfo>>;

  ArgumentInfo classify(const Instruction &parameter) const;
  MemberDescription describeByType(const Instruction &parameter, const ArgumentInfo &arg) const;
  void fill(ArgumentInfo &arg, const MemberDescription &description);
  const std::optional<MemberDescriptions> &layout(const std::string &key);
  bool fits(const std::string &key, unsigned depth, std::size_t &fieldsLeft);
  Fields expand(const std::string &key, bool nested);

  const Index &index;
  const Types &types;
  const DescriptionReader &descriptions;
  Budget &budget;
  std::unordered_map<std::string, std::optional<MemberDescriptions>> layouts;
  bool omitted = false;
};

} // namespace clc::spirv

#endif
