#include "SPIRV/Reflect/Arguments.h"

#include "Reflection/Spelling.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;

AccessQualifier accessOf(const Instruction &type, std::size_t operand) {
  if (operand >= type.operands.size())
    return AccessQualifier::None;
  switch (type.operand<spv::AccessQualifier>(operand)) {
  case spv::AccessQualifier::ReadOnly:
    return AccessQualifier::ReadOnly;
  case spv::AccessQualifier::WriteOnly:
    return AccessQualifier::WriteOnly;
  default:
    return AccessQualifier::ReadWrite;
  }
}

ArgumentInfo classifyPointer(spv::StorageClass storage) {
  switch (storage) {
  case spv::StorageClass::Function:
    // A kernel can take no private pointer, so this is a struct that is passed ByVal.
    return {};
  case spv::StorageClass::Workgroup:
    return {.kind = ArgumentKind::Local, .addressQualifier = AddressQualifier::Local};
  case spv::StorageClass::UniformConstant:
    return {.kind = ArgumentKind::Buffer, .addressQualifier = AddressQualifier::Constant};
  default:
    return {.kind = ArgumentKind::Buffer, .addressQualifier = AddressQualifier::Global};
  }
}

std::size_t textSize(const MemberDescription &member) {
  std::size_t size = 0;
  for (const auto *text : {&member.name, &member.typeName, &member.baseType})
    size += *text ? (*text)->size() : 0;
  return size;
}

/// A list that does not match the parameters belongs to some other kernel.
template <typename T>
std::optional<std::vector<T>> ifSized(std::optional<std::vector<T>> list, std::size_t size) {
  return list && list->size() == size ? std::move(list) : std::nullopt;
}

} // namespace

std::vector<ArgumentInfo> ArgumentReflector::reflect(std::string_view kernel,
                                                     const Function &function,
                                                     const KernelDescription *description) {
  std::size_t count = function.parameters.size();
  auto qualifiers = ifSized(descriptions.typeQualifiers(kernel), count);
  auto typeNames = description ? std::nullopt : ifSized(descriptions.typeNames(kernel), count);

  std::vector<ArgumentInfo> args;
  args.reserve(count);
  for (std::size_t i = 0; i < count && !budget.isExhausted(); ++i) {
    const Instruction &parameter = function.parameters[i];
    ArgumentInfo &arg = args.emplace_back(classify(parameter));
    if (description)
      fill(arg, description->args[i]);
    else
      fill(arg, describeByType(parameter, arg));
    if (typeNames)
      arg.typeName = (*typeNames)[i];
    if (qualifiers)
      arg.typeQualifiers = (*qualifiers)[i];
  }
  return args;
}

ArgumentInfo ArgumentReflector::classify(const Instruction &parameter) const {
  const Instruction &type = index.definition(parameter.type);
  auto memoryObject = [&](ArgumentKind kind, std::size_t accessOperand) {
    return ArgumentInfo{.kind = kind,
                        .addressQualifier = AddressQualifier::Global,
                        .accessQualifier = accessOf(type, accessOperand)};
  };
  switch (type.opcode) {
  case OpTypePointer:
    return classifyPointer(type.operand<spv::StorageClass>(0));
  case OpTypeImage:
    return memoryObject(ArgumentKind::Image, 7);
  case OpTypePipe:
    return memoryObject(ArgumentKind::Pipe, 0);
  case OpTypeSampler:
    return {.kind = ArgumentKind::Sampler};
  case OpTypeQueue:
    return {.kind = ArgumentKind::Queue};
  default:
    return {};
  }
}

MemberDescription ArgumentReflector::describeByType(const Instruction &parameter,
                                                    const ArgumentInfo &arg) const {
  const Instruction &type = index.definition(parameter.type);
  bool isIndirect = type.opcode == OpTypePointer;
  MemberDescription member = types.describe(isIndirect ? type.operand(1) : parameter.type);
  // From LLVM 17 on, pointee types are inferred from uses: a pointer to bytes may be to anything.
  if (isPointer(arg) && member.layout.empty() && !member.baseType)
    member = {};
  const Instruction *alignment = index.decoration(parameter.result, spv::Decoration::Alignment);
  if (alignment && isIndirect && !isPointer(arg) && member.alignment != 0)
    member.alignment = alignment->operand(2);
  if (auto name = index.name(parameter.result); name && !name->empty())
    member.name = std::move(name);
  return member;
}

void ArgumentReflector::fill(ArgumentInfo &arg, const MemberDescription &description) {
  budget.spend(sizeof arg + textSize(description));
  arg.name = description.name;
  arg.typeName = description.typeName;
  arg.baseType = description.baseType;

  bool isValue = arg.kind == ArgumentKind::Value;
  if (!isValue)
    arg.size = arg.alignment = types.addressSize();
  bool hasLayout = isValue || isPointer(arg) || arg.kind == ArgumentKind::Pipe;
  if (!hasLayout || description.alignment == 0)
    return;
  (isValue ? arg.size : arg.pointeeSize) = description.size;
  (isValue ? arg.alignment : arg.pointeeAlignment) = description.alignment;

  std::size_t fieldsLeft = limits::fieldsPerArgument;
  bool nested = fits(description.layout, 0, fieldsLeft);
  // Counting takes time even where nothing comes of it.
  budget.spend(limits::fieldsPerArgument - fieldsLeft);
  omitted |= !nested;
  arg.fields = expand(description.layout, nested);
}

const std::optional<MemberDescriptions> &ArgumentReflector::layout(const std::string &key) {
  auto [entry, isNew] = layouts.try_emplace(key);
  if (isNew) {
    auto described = descriptions.layout(key);
    entry->second = described ? std::move(described) : types.layout(key);
  }
  return entry->second;
}

/// Whether the whole tree of members is within the limits. It may be a cycle in a damaged module.
bool ArgumentReflector::fits(const std::string &key, unsigned depth, std::size_t &fieldsLeft) {
  if (key.empty() || !layout(key))
    return true;
  const MemberDescriptions &members = *layout(key);
  if (depth == limits::typeNesting || members.size() > fieldsLeft)
    return false;
  fieldsLeft -= members.size();
  return std::ranges::all_of(members, [&](const MemberDescription &member) {
    return fits(member.layout, depth + 1, fieldsLeft);
  });
}

ArgumentReflector::Fields ArgumentReflector::expand(const std::string &key, bool nested) {
  if (key.empty() || !layout(key) || budget.isExhausted())
    return std::nullopt;
  std::vector<FieldInfo> fields;
  for (const MemberDescription &member : *layout(key)) {
    budget.spend(sizeof(FieldInfo) + textSize(member));
    fields.push_back({member.name, member.typeName, member.baseType, member.offset, member.size,
                      member.alignment, nested ? expand(member.layout, true) : std::nullopt});
  }
  return fields;
}

} // namespace clc::spirv
