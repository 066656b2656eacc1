#include "SPIRV/Reflect/PrivateMemory.h"

namespace clc::spirv {

PrivateMemory::PrivateMemory(const Index &index, const Types &types)
    : index(index), types(types), search([this](Id function) { return calleesOf(function); }) {
  search.onFinish = [this](Id function) { sizes.emplace(function, measure(function)); };
}

std::optional<std::uint64_t> PrivateMemory::sizeFor(Id function) {
  search.searchFrom(function);
  return sizes.at(function);
}

std::vector<Id> PrivateMemory::calleesOf(Id function) const {
  std::vector<Id> callees;
  forEachInstruction(*index.function(function), [&](const Instruction &call) {
    if (call.opcode == spv::Op::OpFunctionCall && index.function(call.operand(0)))
      callees.push_back(call.operand(0));
  });
  return callees;
}

std::optional<std::uint64_t> PrivateMemory::sizeOf(Id type) const {
  using enum spv::Op;
  if (Extent extent = types.extent(type); extent.alignment != 0)
    return extent.size;
  // An image, an event or another handle is as wide as an address, alone or in an array.
  const Instruction &whole = index.definition(type);
  bool isArray = whole.opcode == OpTypeArray;
  spv::Op element = isArray ? index.definition(whole.operand(0)).opcode : whole.opcode;
  std::optional<std::uint64_t> count = isArray ? index.constantValue(whole.operand(1)) : 1;
  if (count && (isBetween(element, OpTypeImage, OpTypeSampledImage) ||
                isBetween(element, OpTypeEvent, OpTypePipe)))
    return *count * types.addressSize();
  return std::nullopt;
}

std::optional<std::uint64_t> PrivateMemory::measure(Id function) const {
  std::uint64_t size = 0;
  for (Id callee : calleesOf(function)) {
    auto inner = sizes.find(callee);
    if (inner == sizes.end() || !inner->second)
      return std::nullopt;
    size = std::max(size, *inner->second);
  }
  const std::vector<Block> &blocks = index.function(function)->blocks;
  for (const Block &first : std::span(blocks).first(blocks.empty() ? 0 : 1))
    for (const Instruction &variable : first.instructions) {
      if (variable.opcode != spv::Op::OpVariable)
        continue;
      std::optional<std::uint64_t> own = sizeOf(index.definition(variable.type).operand(1));
      if (!own)
        return std::nullopt;
      size += *own;
    }
  return size;
}

} // namespace clc::spirv
