#include "SPIRV/Reflect/Vulkan.h"

#include "SPIRV/Reflect/Reflect.h"
#include "SPIRV/ReservedNames.h"
#include "SPIRV/Strings.h"
#include "Support/Text.h"

#include <fmt/core.h>
#include <spirv/unified1/NonSemanticClspvReflection.h>

#include <algorithm>
#include <set>

namespace clc::spirv {
namespace {

/// Debian 12's header ends before this one.
constexpr Word samplerMaskPushConstant = 41;

/// The operands of each start with the kernel and the ordinal.
struct ArgumentInstruction {
  Word number;
  ArgumentKind kind;
  std::size_t sizeAt; ///< 0 if it has none.
  std::size_t infoAt;
};

constexpr ArgumentInstruction argumentInstructions[] = {
    {NonSemanticClspvReflectionArgumentStorageBuffer, ArgumentKind::Buffer, 0, 4},
    {NonSemanticClspvReflectionArgumentUniform, ArgumentKind::Buffer, 0, 4},
    {NonSemanticClspvReflectionArgumentPointerUniform, ArgumentKind::Buffer, 5, 6},
    {NonSemanticClspvReflectionArgumentPointerPushConstant, ArgumentKind::Buffer, 3, 4},
    {NonSemanticClspvReflectionArgumentPodStorageBuffer, ArgumentKind::Value, 5, 6},
    {NonSemanticClspvReflectionArgumentPodUniform, ArgumentKind::Value, 5, 6},
    {NonSemanticClspvReflectionArgumentPodPushConstant, ArgumentKind::Value, 3, 4},
    {NonSemanticClspvReflectionArgumentWorkgroup, ArgumentKind::Local, 0, 4},
    {NonSemanticClspvReflectionArgumentSampledImage, ArgumentKind::Image, 0, 4},
    {NonSemanticClspvReflectionArgumentStorageImage, ArgumentKind::Image, 0, 4},
    {NonSemanticClspvReflectionArgumentUniformTexelBuffer, ArgumentKind::Image, 0, 4},
    {NonSemanticClspvReflectionArgumentStorageTexelBuffer, ArgumentKind::Image, 0, 4},
    {NonSemanticClspvReflectionArgumentSampler, ArgumentKind::Sampler, 0, 4},
};

Id findClspvSet(const Module &module) {
  for (const Instruction &import : module.extInstImports)
    if (import.string(0).starts_with("NonSemantic.ClspvReflection."))
      return import.result;
  return 0;
}

/// One instruction of that set. An operand that is missing, or of the wrong kind, reads as nothing.
struct ClspvRecord {
  const Instruction &instruction;
  const Index &index;

  Word number() const { return instruction.operand(1); }
  Id id(std::size_t at) const { return instruction.operand(2 + at); }
  std::optional<std::uint64_t> value(std::size_t at) const { return index.constantValue(id(at)); }
  Word word(std::size_t at) const { return static_cast<Word>(value(at).value_or(0)); }
  std::uint64_t endOfRange(std::size_t at) const { return std::uint64_t{word(at)} + word(at + 1); }
  std::optional<std::string> text(std::size_t at) const {
    const Instruction &string = index.definition(id(at));
    return string.opcode == spv::Op::OpString ? std::optional(string.string(0)) : std::nullopt;
  }
};

/// The qualifiers are the values of OpenCL's CL_KERNEL_ARG_ constants.
void takeArgumentInfo(ArgumentInfo &argument, const ClspvRecord &info) {
  constexpr Word constantAddress = 0x119d, readOnly = 0x11a0, writeOnly = 0x11a1,
                 readWrite = 0x11a2;
  if (info.instruction.opcode != spv::Op::OpExtInst ||
      info.number() != NonSemanticClspvReflectionArgumentInfo)
    return;
  if (info.text(0) != "")
    argument.name = info.text(0);
  if (info.text(1) != "")
    argument.typeName = info.text(1);
  if (argument.kind == ArgumentKind::Buffer && info.word(2) == constantAddress)
    argument.addressQualifier = AddressQualifier::Constant;
  argument.accessQualifier = info.word(3) == readOnly    ? AccessQualifier::ReadOnly
                             : info.word(3) == writeOnly ? AccessQualifier::WriteOnly
                             : info.word(3) == readWrite ? AccessQualifier::ReadWrite
                                                         : AccessQualifier::None;
  if (std::optional<std::uint64_t> bits = info.value(4))
    argument.typeQualifiers = {(*bits & 1) != 0, (*bits & 2) != 0, (*bits & 4) != 0};
}

ArgumentInfo readClspvArgument(const ClspvRecord &record, const ArgumentInstruction &form) {
  ArgumentInfo argument = {.kind = form.kind};
  if (form.kind == ArgumentKind::Buffer || form.kind == ArgumentKind::Image)
    argument.addressQualifier = AddressQualifier::Global;
  if (form.kind == ArgumentKind::Local)
    argument.addressQualifier = AddressQualifier::Local;
  if (form.sizeAt != 0)
    argument.size = record.value(form.sizeAt);
  takeArgumentInfo(argument, {record.index.definition(record.id(form.infoAt)), record.index});
  return argument;
}

/// Collects what the records say, in any order.
class ClspvReader {
public:
  void take(const ClspvRecord &record) {
    if (auto form =
            std::ranges::find(argumentInstructions, record.number(), &ArgumentInstruction::number);
        form != std::end(argumentInstructions))
      kernels[record.id(0)].arguments[record.word(1)] = readClspvArgument(record, *form);

    switch (record.number()) {
    case NonSemanticClspvReflectionKernel: {
      Found &kernel = kernels[record.instruction.result];
      kernel.info.name = record.text(1).value_or("");
      kernel.info.attributes = record.text(4);
      kernel.argumentCount = record.value(2);
      order.push_back(record.instruction.result);
      break;
    }
    case NonSemanticClspvReflectionPropertyRequiredWorkgroupSize:
      kernels[record.id(0)].info.reqdWorkGroupSize = {record.word(1), record.word(2),
                                                      record.word(3)};
      break;
    case NonSemanticClspvReflectionArgumentWorkgroup:
      hostConstants.insert(record.word(2));
      break;
    case NonSemanticClspvReflectionSpecConstantWorkgroupSize:
    case NonSemanticClspvReflectionSpecConstantGlobalOffset:
      hostConstants.insert({record.word(0), record.word(1), record.word(2)});
      break;
    case NonSemanticClspvReflectionSpecConstantWorkDim:
    case NonSemanticClspvReflectionSpecConstantSubgroupMaxSize:
      hostConstants.insert(record.word(0));
      break;
    case NonSemanticClspvReflectionArgumentPodPushConstant:
    case NonSemanticClspvReflectionArgumentPointerPushConstant:
    case NonSemanticClspvReflectionImageArgumentInfoChannelOrderPushConstant:
    case NonSemanticClspvReflectionImageArgumentInfoChannelDataTypePushConstant:
    case samplerMaskPushConstant: {
      std::uint64_t &end = kernels[record.id(0)].pushEnd;
      end = std::max(end, record.endOfRange(2));
      break;
    }
    case NonSemanticClspvReflectionPushConstantGlobalOffset:
    case NonSemanticClspvReflectionPushConstantEnqueuedLocalSize:
    case NonSemanticClspvReflectionPushConstantGlobalSize:
    case NonSemanticClspvReflectionPushConstantRegionOffset:
    case NonSemanticClspvReflectionPushConstantNumWorkgroups:
    case NonSemanticClspvReflectionPushConstantRegionGroupOffset:
    case NonSemanticClspvReflectionConstantDataPointerPushConstant:
    case NonSemanticClspvReflectionProgramScopeVariablePointerPushConstant:
    case NonSemanticClspvReflectionPrintfBufferPointerPushConstant:
      sharedPushEnd = std::max(sharedPushEnd, record.endOfRange(0));
      break;
    default:
      break;
    }
  }

  Status addTo(VulkanReflection &module, std::string_view file) {
    for (Id id : order) {
      auto &[info, argumentCount, arguments, pushEnd] = kernels[id];
      for (auto &[ordinal, argument] : arguments)
        if (ordinal == info.args.size())
          info.args.push_back(std::move(argument));
      if (info.args.size() < std::max<std::uint64_t>(argumentCount.value_or(0), arguments.size()))
        return inputError(file, fmt::format("the module does not describe argument {} of kernel "
                                            "'{}'",
                                            info.args.size(), printable(info.name)));
      module.pushConstantBytes[info.name] = std::max(pushEnd, sharedPushEnd);
      module.tables.kernels.push_back(std::exchange(info, {}));
    }
    std::erase_if(module.tables.specConstants, [&](const SpecConstantInfo &constant) {
      return hostConstants.contains(constant.id) || constant.name == vulkanFusesName;
    });
    return ok();
  }

private:
  struct Found {
    KernelInfo info;
    std::optional<std::uint64_t> argumentCount;
    std::map<Word, ArgumentInfo> arguments;
    std::uint64_t pushEnd = 0;
  };

  std::map<Id, Found> kernels;
  std::vector<Id> order;
  std::set<Word> hostConstants;
  std::uint64_t sharedPushEnd = 0;
};

void addVulkanNeeds(std::vector<KernelInfo> &kernels, const Module &module) {
  std::map<std::string_view, KernelInfo *> byName;
  for (KernelInfo &kernel : kernels)
    byName[kernel.name] = &kernel;
  for (const std::string &need : stringsAfter(module, vulkanNeedPrefix))
    if (auto fields = split(need, "\t"); fields.size() == 3 && byName.contains(fields[0]))
      byName[fields[0]]->featureReasons.emplace(fields[1], fields[2]);
  for (const std::string &local : stringsAfter(module, vulkanLocalPrefix))
    if (auto fields = split(local, "\t"); fields.size() == 2 && byName.contains(fields[0]))
      byName[fields[0]]->localMemorySize = parseUnsigned(fields[1]);
  for (KernelInfo &kernel : kernels)
    for (const auto &[feature, why] : kernel.featureReasons)
      kernel.requiredFeatures.push_back(feature);
}

} // namespace

bool describesVulkanKernels(const Module &module) { return findClspvSet(module) != 0; }

Result<VulkanReflection> reflectVulkan(const Module &module, std::string_view file) {
  Id set = findClspvSet(module);
  if (set == 0)
    return inputError(file, "the module does not describe kernels for Vulkan");
  Index index(module);
  Result<Reflection> outline = reflectOutline(module, index, DescriptionReader({}), file);
  if (!outline)
    return outline.diagnostics();
  ClspvReader reader;
  forEachInstruction(module, [&](const Instruction &instruction) {
    if (instruction.opcode == spv::Op::OpExtInst && instruction.operand(0) == set)
      reader.take({instruction, index});
  });
  VulkanReflection result = {std::move(*outline)};
  if (Status added = reader.addTo(result, file); !added)
    return added.diagnostics();
  addVulkanNeeds(result.tables.kernels, module);
  return result;
}

} // namespace clc::spirv
