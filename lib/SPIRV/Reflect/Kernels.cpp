#include "SPIRV/Reflect/Kernels.h"

#include "SPIRV/Reflect/Arguments.h"
#include "SPIRV/Reflect/FeatureUse.h"
#include "SPIRV/Reflect/PrivateMemory.h"
#include "SPIRV/Reflect/SymbolNames.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;
using Mode = spv::ExecutionMode;
using Modes = std::vector<const Instruction *>;

/// Nothing if a size is a specialization constant.
std::optional<WorkGroupSize> workGroupSize(const Instruction &mode, const Index &index) {
  WorkGroupSize size{};
  for (std::size_t i = 0; i < size.size(); ++i) {
    Word word = mode.operand(2 + i);
    auto value = mode.opcode == OpExecutionModeId ? index.constantValue(word) : word;
    if (!value)
      return std::nullopt;
    size[i] = static_cast<std::uint32_t>(*value);
  }
  return size;
}

/// Nothing for the integer types, which come first and have no sign.
std::optional<std::string> vecTypeHint(Word encoded) {
  constexpr Word firstFloat = 4;
  constexpr std::array floats = {"half", "float", "double"};
  Word row = (encoded & 0xffff) - firstFloat;
  Word count = encoded >> 16;
  if (row >= floats.size())
    return std::nullopt;
  return floats[row] + (count > 1 ? std::to_string(count) : "");
}

void addAttribute(KernelInfo &kernel, std::string_view name,
                  const std::optional<std::string> &arguments) {
  if (!arguments)
    kernel.attributes.reset();
  else if (auto &text = kernel.attributes)
    *text += fmt::format("{}{}({})", text->empty() ? "" : " ", name, *arguments);
}

void addAttribute(KernelInfo &kernel, std::string_view name, std::optional<WorkGroupSize> size) {
  std::optional<std::string> arguments;
  if (size)
    arguments = fmt::format("{},{},{}", (*size)[0], (*size)[1], (*size)[2]);
  addAttribute(kernel, name, arguments);
}

void addModes(KernelInfo &kernel, const Modes &modes, const Index &index) {
  kernel.attributes = "";
  for (const Instruction *mode : modes) {
    switch (mode->operand<Mode>(1)) {
    case Mode::LocalSize:
    case Mode::LocalSizeId:
      kernel.reqdWorkGroupSize = workGroupSize(*mode, index);
      addAttribute(kernel, "reqd_work_group_size", kernel.reqdWorkGroupSize);
      break;
    case Mode::LocalSizeHint:
    case Mode::LocalSizeHintId:
      kernel.workGroupSizeHint = workGroupSize(*mode, index);
      addAttribute(kernel, "work_group_size_hint", kernel.workGroupSizeHint);
      break;
    case Mode::VecTypeHint:
      kernel.vecTypeHint = vecTypeHint(mode->operand(2));
      addAttribute(kernel, "vec_type_hint", kernel.vecTypeHint);
      break;
    case Mode::SubgroupSize:
      kernel.reqdSubGroupSize = mode->operand(2);
      addAttribute(kernel, "intel_reqd_sub_group_size", std::to_string(mode->operand(2)));
      break;
    default:
      break;
    }
  }
}

/// The name that the author gave a function or program-scope variable. It is empty for what the
/// compiler made (".str") or moved to program scope ("blur.tile"), which no identifier can spell.
std::string authorsName(std::string_view symbol) {
  std::string name(withoutKernelPrefix(symbol));
  // LLVM tells equal names apart with a number.
  if (auto dot = name.find_last_not_of("0123456789"); dot != std::string::npos && name[dot] == '.')
    name.resize(dot);
  return name.find('.') == std::string::npos ? name : "";
}

/// The translator's entry point only calls a function of the kernel's own name, and may leave the
/// parameters' names with that.
void addNamesFromBody(KernelInfo &kernel, Id callee, const Index &index) {
  const Function *body = index.function(callee);
  if (!body || body->parameters.size() != kernel.args.size() ||
      authorsName(symbolName(callee, index).value_or("")) != kernel.name)
    return;
  for (std::size_t i = 0; i < kernel.args.size(); ++i)
    if (!kernel.args[i].name)
      kernel.args[i].name = index.name(body->parameters[i].result);
}

class KernelReflector {
public:
  KernelReflector(const Module &module, const Index &index, const DescriptionReader &descriptions)
      : index(index), descriptions(descriptions), types(module, index), graph(module, index),
        features(module, index), arguments(index, types, descriptions, budget) {
    for (const Instruction &mode : module.executionModes)
      modes[mode.operand(0)].push_back(&mode);
  }

  KernelInfo reflect(const Instruction &entryPoint);
  bool isExhausted() const { return budget.isExhausted(); }
  bool omittedFields() const { return arguments.omittedFields(); }

private:
  void addDependency(KernelInfo &kernel, Id id, bool isDescribed);

  const Index &index;
  const DescriptionReader &descriptions;
  Budget budget;
  Types types;
  ReferenceGraph graph;
  FeatureUse features;
  ArgumentReflector arguments;
  PrivateMemory privateMemory{index, types};
  std::unordered_map<Id, Modes> modes;
};

KernelInfo KernelReflector::reflect(const Instruction &entryPoint) {
  const Function &function = *index.function(entryPoint.operand(1));
  KernelInfo kernel{.name = entryPoint.string(2), .localMemorySize = 0};
  auto description = descriptions.kernel(kernel.name);
  if (description && description->args.size() != function.parameters.size())
    description.reset();
  kernel.args = arguments.reflect(kernel.name, function, description ? &*description : nullptr);

  addModes(kernel, modes[function.id()], index);
  if (description) {
    kernel.attributes = description->attributes;
    if (!description->vecTypeHint.empty())
      kernel.vecTypeHint = description->vecTypeHint;
  }
  budget.spend(sizeof kernel + kernel.attributes.value_or("").size() + modes[function.id()].size());

  std::vector<Id> reached = graph.reachableFrom(function.id());
  kernel.requiredFeatures = features.usedBy(reached);
  if (kernel.reqdSubGroupSize)
    kernel.requiredFeatures.emplace_back("cl_intel_required_subgroup_size");
  sortUnique(kernel.requiredFeatures);

  kernel.privateMemorySize = privateMemory.sizeFor(function.id());
  kernel.calls.emplace();
  kernel.globals.emplace();
  for (Id id : std::span(reached).subspan(1)) {
    addDependency(kernel, id, description.has_value());
    if (!description)
      addNamesFromBody(kernel, id, index);
  }
  for (auto *names : {&kernel.calls, &kernel.globals})
    if (*names)
      sortUnique(**names);
  return kernel;
}

void KernelReflector::addDependency(KernelInfo &kernel, Id id, bool isDescribed) {
  budget.spend(sizeof(std::string));
  const Instruction &definition = index.definition(id);
  bool isVariable = definition.opcode == OpVariable;
  if (isVariable && definition.operand<spv::StorageClass>(0) == spv::StorageClass::Workgroup) {
    Extent extent = types.extent(index.definition(definition.type).operand(1));
    if (extent.alignment == 0)
      kernel.localMemorySize.reset();
    else if (kernel.localMemorySize)
      *kernel.localMemorySize += extent.size;
    return;
  }
  auto &names = isVariable ? kernel.globals : kernel.calls;
  if (!names || index.decoration(id, spv::Decoration::BuiltIn))
    return;

  std::optional<std::string> symbol = symbolName(id, index);
  if (!symbol) {
    // Where names were kept, what has none is the compiler's own.
    if (!isDescribed)
      names.reset();
    return;
  }
  budget.spend(symbol->size());
  // In C++, a function's own variable has a mangled name that starts like this.
  if (isVariable && symbol->starts_with("_ZZ"))
    return;
  if (std::string name = authorsName(*symbol); !name.empty() && name != kernel.name)
    names->push_back(std::move(name));
}

} // namespace

Result<std::vector<KernelInfo>> reflectKernels(const Module &module, const Index &index,
                                               const DescriptionReader &descriptions,
                                               std::string_view file) {
  KernelReflector reflector(module, index, descriptions);
  std::vector<KernelInfo> kernels;
  kernels.reserve(module.entryPoints.size());
  std::unordered_set<Id> special = constructorsAndDestructors(module);
  for (const Instruction &entryPoint : module.entryPoints) {
    if (special.contains(entryPoint.operand(1)))
      continue;
    kernels.push_back(reflector.reflect(entryPoint));
    if (reflector.isExhausted())
      return inputError(file, fmt::format("its kernels' records exceed the limit of {} MiB",
                                          limits::reflectionSize / limits::mebibyte));
  }
  Diagnostics warnings;
  if (reflector.omittedFields())
    warnings.push_back(warning(file, fmt::format("a struct has more than {} nested members or {} "
                                                 "levels; only its own members are listed",
                                                 limits::fieldsPerArgument, limits::typeNesting)));
  return {std::move(kernels), std::move(warnings)};
}

} // namespace clc::spirv
