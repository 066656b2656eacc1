// lowestVersion and setVersion of Requirements.h. The translator's own version option is only a
// ceiling, and what it writes below that ceiling is often invalid.

#include "SPIRV/Requirements.h"

#include "Reflection/Spelling.h"
#include "SPIRV/ImageOperands.h"
#include "SPIRV/Transforms.h"
#include "Target/Features.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace clc::spirv {
namespace {

using enum spv::Op;

constexpr SpirvVersion v11{1, 1}, v12{1, 2}, v13{1, 3}, v14{1, 4};

template <typename... Mask>
constexpr Word bits(Mask... mask) {
  return (static_cast<Word>(mask) | ...);
}

struct Need {
  SpirvVersion version;
  std::string_view reason;
};

Need needOfCapability(spv::Capability capability) {
  using enum spv::Capability;
  if (capability == SubgroupDispatch)
    return {v11, "a required sub-group size or a sub-group query on a block"};
  if (capability == NamedBarrier || capability == PipeStorage)
    return {v11, "a named barrier or a program-scope pipe"};
  if ((capability >= GroupNonUniform && capability <= GroupNonUniformQuad) ||
      capability == GroupNonUniformRotateKHR) {
    const Feature *feature = featureFor(capability);
    return {v13, feature ? feature->name : "a non-uniform sub-group function"};
  }
  return {};
}

Need needOf(const Instruction &instruction, const Index &index) {
  switch (instruction.opcode) {
  case OpCapability:
    return needOfCapability(instruction.operand<spv::Capability>(0));
  case OpExecutionMode:
    if (auto mode = instruction.operand<spv::ExecutionMode>(1);
        mode == spv::ExecutionMode::Initializer || mode == spv::ExecutionMode::Finalizer)
      return {v11, "the constructor or destructor of a program-scope variable"};
    return {};
  case OpSizeOf:
    return {v11, "OpSizeOf"};
  case OpExecutionModeId:
  case OpDecorateId:
    return {v12, "an execution mode or decoration given by a constant"};
  case OpPtrEqual:
  case OpPtrNotEqual:
  case OpPtrDiff:
  case OpCopyLogical:
    return {v14, "OpPtrEqual, OpPtrNotEqual, OpPtrDiff or OpCopyLogical"};
  case OpSelect:
    if (spv::Op type = index.definition(instruction.type).opcode;
        type == OpTypeStruct || type == OpTypeArray)
      return {v14, "OpSelect of a struct or an array"};
    return {};
  default:
    return {};
  }
}

void dropImageSign(Instruction &access, std::size_t position) {
  Word &mask = access.operands[position].word;
  mask &= ~bits(spv::ImageOperandsMask::SignExtend, spv::ImageOperandsMask::ZeroExtend);
  if (!mask)
    access.operands.pop_back();
}

/// Keeps whether to unroll, and drops how often.
void simplifyLoopControl(Instruction &merge) {
  using enum spv::LoopControlMask;
  Word mask = merge.operand(2);
  // Of the controls with a number, this one comes last. `#pragma unroll 1` forbids unrolling.
  if ((mask & bits(PartialCount)) && !(mask & bits(DontUnroll)))
    mask = merge.operands.back().word > 1 ? bits(Unroll) : bits(DontUnroll);
  merge.operands.resize(2);
  merge.operands.push_back(literal(mask & bits(Unroll, DontUnroll)));
}

/// Before 1.4 a copy has one set of memory operands for both its ends.
void mergeCopyOperands(Instruction &copy) {
  constexpr Word aligned = bits(spv::MemoryAccessMask::Aligned);
  std::size_t first = copy.opcode == OpCopyMemory ? 2 : 3;
  std::size_t second = first + (copy.operand(first) & aligned ? 2 : 1);
  if (second >= copy.operands.size())
    return;
  Word mask = (copy.operand(first) | copy.operand(second)) & ~aligned;
  Word alignment = std::min(copy.operand(first + 1), copy.operand(second + 1));
  bool bothAligned = copy.operand(first) & copy.operand(second) & aligned;
  copy.operands.resize(first);
  copy.operands.push_back(literal(bothAligned ? mask | aligned : mask));
  if (bothAligned)
    copy.operands.push_back(literal(alignment));
}

constexpr std::string_view wrapExtension = "SPV_KHR_no_integer_wrap_decoration";

bool isWrapExtension(const Instruction &extension) { return extension.string(0) == wrapExtension; }

bool isWrapHint(const Instruction &decoration) {
  auto kind = decoration.operand<spv::Decoration>(1);
  return decoration.opcode == OpDecorate &&
         (kind == spv::Decoration::NoSignedWrap || kind == spv::Decoration::NoUnsignedWrap);
}

void dropHintsOf14(Module &module) {
  bool hasWrapExtension = std::ranges::any_of(module.extensions, isWrapExtension);
  std::erase_if(module.decorations, [&](const Instruction &decoration) {
    if (decoration.opcode == OpDecorateString || decoration.opcode == OpMemberDecorateString)
      return true;
    using enum spv::Decoration;
    auto kind = decoration.operand<spv::Decoration>(decoration.opcode == OpMemberDecorate ? 2 : 1);
    return (isWrapHint(decoration) && !hasWrapExtension) || kind == UserSemantic ||
           (kind == MaxByteOffset && module.version < v11);
  });
  if (module.version < v11)
    module.processes.clear();

  forEachInstruction(module, [](Instruction &instruction) {
    if (std::size_t position = imageOperandsPosition(instruction))
      dropImageSign(instruction, position);
    else if (instruction.opcode == OpLoopMerge)
      simplifyLoopControl(instruction);
    else if (instruction.opcode == OpCopyMemory || instruction.opcode == OpCopyMemorySized)
      mergeCopyOperands(instruction);
  });
}

/// Before 1.4 a select of vectors needs a vector of conditions.
void widenSelectConditions(Module &module) {
  std::unordered_map<Id, Word> lanesOfSelect;
  Id boolType = 0;
  {
    Index index(module);
    forEachInstruction(std::as_const(module), [&](const Instruction &select) {
      if (select.opcode != OpSelect || index.definition(select.type).opcode != OpTypeVector ||
          index.typeOf(select.operand(0)).opcode != OpTypeBool)
        return;
      lanesOfSelect[select.result] = index.definition(select.type).operand(1);
      boolType = index.typeOf(select.operand(0)).result;
    });
  }
  if (lanesOfSelect.empty())
    return;

  std::map<Word, Id> boolVectors;
  for (const Instruction &type : module.globals)
    if (type.opcode == OpTypeVector && type.operand(0) == boolType)
      boolVectors[type.operand(1)] = type.result;
  auto boolVector = [&](Word lanes) {
    Id &id = boolVectors[lanes];
    if (!id) {
      id = module.newId();
      module.globals.push_back({OpTypeVector, 0, id, {idOperand(boolType), literal(lanes)}});
    }
    return id;
  };

  for (Function &function : module.functions) {
    for (Block &block : function.blocks) {
      for (Instruction &instruction : std::exchange(block.instructions, {})) {
        if (auto found = lanesOfSelect.find(instruction.result); found != lanesOfSelect.end()) {
          Word lanes = found->second;
          block.instructions.push_back({OpCompositeConstruct, boolVector(lanes), module.newId(),
                                        std::vector<Operand>(lanes, instruction.operands[0])});
          instruction.operands[0].word = block.instructions.back().result;
        }
        block.instructions.push_back(std::move(instruction));
      }
    }
  }
}

} // namespace

VersionNeed lowestVersion(const Module &module) {
  Index index(module);
  VersionNeed lowest;
  forEachInstruction(module, [&](const Instruction &instruction) {
    Need need = needOf(instruction, index);
    // The capabilities of single extensions come after GroupNonUniform, and say more.
    if (need.version >= lowest.version && !need.reason.empty()) {
      lowest.version = need.version;
      lowest.reason = need.reason;
    }
    std::size_t position = imageOperandsPosition(instruction);
    if (position && (instruction.operand(position) & bits(spv::ImageOperandsMask::ZeroExtend)))
      lowest.preferred = v14;
  });
  lowest.preferred = std::max(lowest.preferred, lowest.version);
  return lowest;
}

bool hasWrapHints(const Module &module) {
  return std::ranges::any_of(module.decorations, isWrapHint);
}

void allowWrapExtension(Module &module) {
  if (std::ranges::none_of(module.extensions, isWrapExtension))
    module.extensions.emplace_back(Instruction{OpExtension}).appendString(wrapExtension);
}

void forbidWrapExtension(Module &module) { std::erase_if(module.extensions, isWrapExtension); }

Status setVersion(Module &module, SpirvVersion version, std::string_view name) {
  if (VersionNeed need = lowestVersion(module); need.version > version)
    return inputError(name,
                      fmt::format("{} needs SPIR-V {}, but the target is SPIR-V {}", need.reason,
                                  versionText(need.version), versionText(version)));
  module.version = version;
  if (version < v14) {
    dropHintsOf14(module);
    widenSelectConditions(module);
  } else {
    // 1.4 has dropped the weak form, which never differed from the other.
    forEachInstruction(module, [](Instruction &exchange) {
      if (exchange.opcode == OpAtomicCompareExchangeWeak)
        exchange.opcode = OpAtomicCompareExchange;
    });
  }
  insertPartsOneByOne(module);
  if (version >= v14 || !hasWrapHints(module))
    forbidWrapExtension(module);
  rebuildInterfaces(module);
  return ok();
}

} // namespace clc::spirv
