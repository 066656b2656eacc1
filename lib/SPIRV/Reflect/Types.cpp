#include "SPIRV/Reflect/Types.h"

#include "SPIRV/Reflect/Scalars.h"
#include "Support/Align.h"
#include "Support/Limits.h"

#include <algorithm>
#include <bit>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// Larger types count as having no size, so that sums of sizes can't overflow.
constexpr std::uint64_t largestSize = std::uint64_t{1} << 47;

Extent repeat(Extent element, std::uint64_t count) {
  if (element.size != 0 && count > largestSize / element.size)
    return {};
  return {element.size * count, element.alignment};
}

std::string layoutKey(Id type) { return '%' + std::to_string(type); }

std::optional<std::string> floatName(const Instruction &type) {
  std::optional<ScalarType> scalar = scalarType(type);
  return scalar && scalar->kind == OpTypeFloat ? std::optional(scalarName(*scalar)) : std::nullopt;
}

} // namespace

unsigned addressBitsOf(const Module &module) {
  auto addressing = module.memoryModel.front().operand<spv::AddressingModel>(0);
  return addressing == spv::AddressingModel::Physical32 ? 32 : 64;
}

std::optional<std::string> imageName(const Instruction &type) {
  auto dim = type.operand<spv::Dim>(1);
  if (dim == spv::Dim::Buffer)
    return "image1d_buffer_t";
  if (dim > spv::Dim::Dim3D)
    return std::nullopt;
  return "image" + std::to_string(type.operand(1) + 1) + "d" +
         (type.operand(3) == 1 ? "_array" : "") + (type.operand(4) == 1 ? "_msaa" : "") +
         (type.operand(2) == 1 ? "_depth" : "") + "_t";
}

Types::Types(const Module &module, const Index &index)
    : index(index), pointerSize(addressBitsOf(module) / 8) {
  // A type's parts precede it, so one pass does without recursion.
  for (const Instruction &global : module.globals) {
    if (global.opcode == OpTypeForwardPointer) {
      extents[global.operand(0)] = {pointerSize, pointerSize};
    } else if (Extent measured = measure(global); measured.alignment != 0) {
      extents[global.result] = measured;
      // The members of a union's type are LLVM's stand-in, not the author's.
      if (global.opcode == OpTypeStruct && elementName(global) == "struct")
        structs[layoutKey(global.result)] = global.result;
    }
  }
}

Extent Types::extent(Id type) const {
  auto found = extents.find(type);
  return found == extents.end() ? Extent{} : found->second;
}

Extent Types::measure(const Instruction &type) const {
  switch (type.opcode) {
  case OpTypeBool:
    return {1, 1};
  case OpTypeInt:
  case OpTypeFloat: {
    std::uint64_t size = std::bit_ceil((std::uint64_t{type.operand(0)} + 7) / 8);
    return {size, size};
  }
  case OpTypeVector: {
    // Three elements take the room of four.
    Extent whole = repeat(extent(type.operand(0)), std::bit_ceil(std::uint64_t{type.operand(1)}));
    return {whole.size, whole.size};
  }
  case OpTypeArray: {
    auto length = index.constantValue(type.operand(1));
    return length ? repeat(extent(type.operand(0)), *length) : Extent{};
  }
  case OpTypeStruct:
    return measureStruct(type, nullptr);
  case OpTypePointer:
    return {pointerSize, pointerSize};
  default:
    return {};
  }
}

Extent Types::measureStruct(const Instruction &type, MemberDescriptions *members) const {
  bool isPacked = index.decoration(type.result, spv::Decoration::CPacked) != nullptr;
  Extent whole{0, 1};
  for (const Operand &operand : type.operands) {
    Extent member = extent(operand.word);
    if (member.alignment == 0 || whole.size > largestSize)
      return {};
    std::uint64_t alignment = isPacked ? 1 : member.alignment;
    std::uint64_t offset = alignUp(whole.size, alignment);
    whole = {offset + member.size, std::max(whole.alignment, alignment)};
    if (members)
      members->emplace_back(describe(operand.word)).offset = offset;
  }
  return {alignUp(whole.size, whole.alignment), whole.alignment};
}

std::optional<std::string> Types::elementName(const Instruction &type) const {
  switch (type.opcode) {
  case OpTypeBool:
    return "bool";
  case OpTypeVector: {
    auto scalar = floatName(index.definition(type.operand(0)));
    return scalar ? *scalar + std::to_string(type.operand(1)) : scalar;
  }
  case OpTypeStruct:
    return index.name(type.result).value_or("").starts_with("union.") ? "union" : "struct";
  case OpTypePointer:
    return "pointer";
  case OpTypeImage:
    return imageName(type);
  case OpTypeSampler:
    return "sampler_t";
  case OpTypeQueue:
    return "queue_t";
  default:
    return floatName(type);
  }
}

const Instruction &Types::element(Id type, std::string &bounds) const {
  const Instruction *inner = &index.definition(type);
  for (unsigned depth = 0; inner->opcode == OpTypeArray && depth < limits::typeNesting; ++depth) {
    auto length = index.constantValue(inner->operand(1));
    bounds += '[' + (length ? std::to_string(*length) : "") + ']';
    inner = &index.definition(inner->operand(0));
  }
  return *inner;
}

MemberDescription Types::describe(Id type) const {
  std::string bounds;
  const Instruction &inner = element(type, bounds);
  MemberDescription member{.size = extent(type).size, .alignment = extent(type).alignment};
  if (auto name = elementName(inner))
    member.baseType = *name + bounds;
  if (inner.opcode == OpTypeStruct)
    member.layout = layoutKey(inner.result);
  return member;
}

std::optional<MemberDescriptions> Types::layout(const std::string &key) const {
  auto found = structs.find(key);
  if (found == structs.end())
    return std::nullopt;
  MemberDescriptions members;
  measureStruct(index.definition(found->second), &members);
  return members;
}

} // namespace clc::spirv
