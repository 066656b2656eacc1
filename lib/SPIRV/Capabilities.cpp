// addCapabilitiesOf and declareCapabilities of Requirements.h.

#include "SPIRV/Requirements.h"

#include "SPIRV/ImageOperands.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;
using Cap = spv::Capability;

struct OpcodeRange {
  spv::Op first;
  spv::Op last;
  spv::Capability capability;
};

constexpr OpcodeRange opcodeRanges[] = {
    {OpTypeImage, OpTypeSampledImage, Cap::ImageBasic},
    {OpTypeDeviceEvent, OpTypeDeviceEvent, Cap::DeviceEnqueue},
    {OpTypeReserveId, OpTypeReserveId, Cap::Pipes},
    {OpTypeQueue, OpTypeQueue, Cap::DeviceEnqueue},
    {OpTypePipe, OpTypePipe, Cap::Pipes},
    {OpConstantSampler, OpConstantSampler, Cap::LiteralSampler},
    {OpImageQueryLevels, OpImageQueryLevels, Cap::ImageMipmap},
    {OpBitFieldInsert, OpBitReverse, Cap::BitInstructions},
    {OpGroupAll, OpGroupSMax, Cap::Groups},
    {OpReadPipe, OpGroupCommitWritePipe, Cap::Pipes},
    {OpEnqueueMarker, OpBuildNDRange, Cap::DeviceEnqueue},
    {OpGetKernelLocalSizeForSubgroupCount, OpGetKernelMaxNumSubgroups, Cap::SubgroupDispatch},
    {OpGroupNonUniformElect, OpGroupNonUniformElect, Cap::GroupNonUniform},
    {OpGroupNonUniformAll, OpGroupNonUniformAllEqual, Cap::GroupNonUniformVote},
    {OpGroupNonUniformBroadcast, OpGroupNonUniformBallotFindMSB, Cap::GroupNonUniformBallot},
    {OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor, Cap::GroupNonUniformShuffle},
    {OpGroupNonUniformShuffleUp, OpGroupNonUniformShuffleDown, Cap::GroupNonUniformShuffleRelative},
    {OpGroupNonUniformRotateKHR, OpGroupNonUniformRotateKHR, Cap::GroupNonUniformRotateKHR},
    {OpSDot, OpSUDotAccSat, Cap::DotProduct},
    {OpReadClockKHR, OpReadClockKHR, Cap::ShaderClockKHR},
    {OpGroupIMulKHR, OpGroupLogicalXorKHR, Cap::GroupUniformArithmeticKHR},
    {OpControlBarrierArriveINTEL, OpControlBarrierWaitINTEL, Cap::SplitBarrierINTEL},
    {OpSubgroupImageMediaBlockReadINTEL, OpSubgroupImageMediaBlockWriteINTEL,
     Cap::SubgroupImageMediaBlockIOINTEL},
    {OpSubgroupShuffleINTEL, OpSubgroupShuffleXorINTEL, Cap::SubgroupShuffleINTEL},
    {OpSubgroupBlockReadINTEL, OpSubgroupBlockWriteINTEL, Cap::SubgroupBufferBlockIOINTEL},
    {OpSubgroupImageBlockReadINTEL, OpSubgroupImageBlockWriteINTEL, Cap::SubgroupImageBlockIOINTEL},
};

/// The capabilities of which this file finds every use, beside those of the table above.
constexpr spv::Capability foundByOperands[] = {Cap::Int8,
                                               Cap::Int16,
                                               Cap::Int64,
                                               Cap::Int64Atomics,
                                               Cap::Float16Buffer,
                                               Cap::Float16,
                                               Cap::Float64,
                                               Cap::Vector16,
                                               Cap::GenericPointer,
                                               Cap::ImageReadWrite,
                                               Cap::Sampled1D,
                                               Cap::SampledBuffer,
                                               Cap::DotProductInput4x8Bit,
                                               Cap::DotProductInput4x8BitPacked,
                                               Cap::GroupNonUniformArithmetic,
                                               Cap::GroupNonUniformClustered,
                                               Cap::AtomicFloat16AddEXT,
                                               Cap::AtomicFloat32AddEXT,
                                               Cap::AtomicFloat64AddEXT,
                                               Cap::AtomicFloat16MinMaxEXT,
                                               Cap::AtomicFloat32MinMaxEXT,
                                               Cap::AtomicFloat64MinMaxEXT};

constexpr std::pair<spv::Capability, std::string_view> capabilityExtensions[] = {
    {Cap::AtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float16_add"},
    {Cap::AtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {Cap::AtomicFloat32AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {Cap::AtomicFloat64AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {Cap::AtomicFloat16MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {Cap::AtomicFloat32MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {Cap::AtomicFloat64MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {Cap::GroupUniformArithmeticKHR, "SPV_KHR_uniform_group_instructions"},
    {Cap::ShaderClockKHR, "SPV_KHR_shader_clock"},
    {Cap::SplitBarrierINTEL, "SPV_INTEL_split_barrier"},
    {Cap::SubgroupImageMediaBlockIOINTEL, "SPV_INTEL_media_block_io"},
    {Cap::BitInstructions, "SPV_KHR_bit_instructions"},
    {Cap::DotProduct, "SPV_KHR_integer_dot_product"},
    {Cap::GroupNonUniformRotateKHR, "SPV_KHR_subgroup_rotate"},
    {Cap::SubgroupShuffleINTEL, "SPV_INTEL_subgroups"},
    {Cap::SubgroupBufferBlockIOINTEL, "SPV_INTEL_subgroups"},
    {Cap::SubgroupImageBlockIOINTEL, "SPV_INTEL_subgroups"},
};

bool isDetectable(spv::Capability capability) {
  return std::ranges::count(foundByOperands, capability) > 0 ||
         std::ranges::count(opcodeRanges, capability, &OpcodeRange::capability) > 0;
}

const Instruction &scalarType(Id id, const Index &index) {
  const Instruction &type = index.definition(id);
  return type.opcode == OpTypeVector ? index.definition(type.operand(0)) : type;
}

void addForType(const Instruction &type, Capabilities &needed) {
  auto needIf = [&](bool condition, spv::Capability capability) {
    if (condition)
      needed.insert(capability);
  };
  switch (type.opcode) {
  case OpTypeInt:
    needIf(type.operand(0) == 8, Cap::Int8);
    needIf(type.operand(0) == 16, Cap::Int16);
    return needIf(type.operand(0) == 64, Cap::Int64);
  case OpTypeFloat:
    needIf(type.operand(0) == 16, Cap::Float16Buffer);
    return needIf(type.operand(0) == 64, Cap::Float64);
  case OpTypeVector:
    return needIf(type.operand(1) >= 8, Cap::Vector16);
  case OpTypePointer:
    return needIf(type.operand<spv::StorageClass>(0) == spv::StorageClass::Generic,
                  Cap::GenericPointer);
  case OpTypeImage:
    needIf(type.operand<spv::Dim>(1) == spv::Dim::Dim1D, Cap::Sampled1D);
    needIf(type.operand<spv::Dim>(1) == spv::Dim::Buffer, Cap::SampledBuffer);
    return needIf(type.operand<spv::AccessQualifier>(7) == spv::AccessQualifier::ReadWrite,
                  Cap::ImageReadWrite);
  default:
    return;
  }
}

/// Level 0 is how the translator spells a read from an image without mipmaps.
bool usesMipmap(const Instruction &instruction, const Index &index) {
  if (instruction.opcode == OpImageQuerySizeLod)
    return index.constantValue(instruction.operand(1)) != 0;
  std::size_t position = imageOperandsPosition(instruction);
  if (!position)
    return false;
  Word mask = instruction.operand(position);
  return (mask & static_cast<Word>(spv::ImageOperandsMask::Grad)) ||
         ((mask & static_cast<Word>(spv::ImageOperandsMask::Lod)) &&
          index.constantValue(instruction.operand(position + 1)) != 0);
}

spv::Capability floatAtomicCapability(bool adds, Word bits) {
  if (bits == 16)
    return adds ? Cap::AtomicFloat16AddEXT : Cap::AtomicFloat16MinMaxEXT;
  if (bits == 32)
    return adds ? Cap::AtomicFloat32AddEXT : Cap::AtomicFloat32MinMaxEXT;
  return adds ? Cap::AtomicFloat64AddEXT : Cap::AtomicFloat64MinMaxEXT;
}

bool isSubgroupMask(const Instruction &variable, const Index &index) {
  const Instruction *decoration = index.decoration(variable.result, spv::Decoration::BuiltIn);
  return decoration && decoration->operand<spv::BuiltIn>(2) >= spv::BuiltIn::SubgroupEqMask &&
         decoration->operand<spv::BuiltIn>(2) <= spv::BuiltIn::SubgroupLtMask;
}

void keepUndetectable(const Module &module, Capabilities &needed) {
  for (const Instruction &declaration : module.capabilities)
    if (auto capability = declaration.operand<spv::Capability>(0); !isDetectable(capability))
      needed.insert(capability);
}

void declareExtensions(Module &module, const Capabilities &capabilities) {
  std::set<std::string, std::less<>> extensions;
  for (const Instruction &extension : module.extensions)
    extensions.insert(extension.string(0));
  for (auto [capability, extension] : capabilityExtensions)
    extensions.erase(std::string(extension));
  for (auto [capability, extension] : capabilityExtensions)
    if (capabilities.contains(capability))
      extensions.emplace(extension);

  module.extensions.clear();
  for (const std::string &extension : extensions)
    module.extensions.emplace_back(Instruction{OpExtension}).appendString(extension);
}

} // namespace

void addCapabilitiesOf(const Instruction &instruction, const Index &index, Capabilities &needed) {
  spv::Op opcode = instruction.opcode;
  for (const OpcodeRange &range : opcodeRanges)
    if (isBetween(opcode, range.first, range.last))
      needed.insert(range.capability);
  addForType(instruction, needed);

  const Instruction &scalar = scalarType(instruction.type, index);
  if (scalar.opcode == OpTypeFloat && scalar.operand(0) == 16)
    needed.insert(Cap::Float16);
  if (usesMipmap(instruction, index))
    needed.insert(Cap::ImageMipmap);

  if (isBetween(opcode, OpAtomicLoad, OpAtomicXor)) {
    const Instruction &pointee = index.definition(index.typeOf(instruction.operand(0)).operand(1));
    if (pointee.operand(0) == 64)
      needed.insert(Cap::Int64Atomics);
  } else if (isFloatAtomic(opcode)) {
    needed.insert(floatAtomicCapability(opcode == OpAtomicFAddEXT, scalar.operand(0)));
  } else if (isBetween(opcode, OpGroupNonUniformIAdd, OpGroupNonUniformLogicalXor)) {
    bool clustered =
        instruction.operand<spv::GroupOperation>(1) == spv::GroupOperation::ClusteredReduce;
    needed.insert(clustered ? Cap::GroupNonUniformClustered : Cap::GroupNonUniformArithmetic);
  } else if (isBetween(opcode, OpSDot, OpSUDotAccSat)) {
    const Instruction &input = index.typeOf(instruction.operand(0));
    if (input.opcode != OpTypeVector)
      needed.insert(Cap::DotProductInput4x8BitPacked);
    else if (input.operand(1) == 4 && scalarType(input.result, index).operand(0) == 8)
      needed.insert(Cap::DotProductInput4x8Bit);
  } else if (opcode == OpExtInst && instruction.operand(1) == OpenCLDebugInfo100DebugTypePointer &&
             instruction.operand<spv::StorageClass>(3) == spv::StorageClass::Generic &&
             isDebugInfo(instruction, index)) {
    needed.insert(Cap::GenericPointer);
  } else if (opcode == OpVariable && isSubgroupMask(instruction, index)) {
    needed.insert(Cap::GroupNonUniformBallot);
  } else if (opcode == OpExecutionMode || opcode == OpExecutionModeId) {
    auto mode = instruction.operand<spv::ExecutionMode>(1);
    if (mode >= spv::ExecutionMode::SubgroupSize &&
        mode <= spv::ExecutionMode::SubgroupsPerWorkgroupId)
      needed.insert(Cap::SubgroupDispatch);
  }
}

void declareCapabilities(Module &module) {
  Capabilities needed;
  keepUndetectable(module, needed);
  Index index(module);
  forEachInstruction(module, [&](const Instruction &instruction) {
    addCapabilitiesOf(instruction, index, needed);
  });

  needed.erase(Cap::Linkage);
  if (module.entryPoints.empty() ||
      std::ranges::any_of(module.decorations,
                          [](const Instruction &d) { return linkageIn(d).has_value(); }))
    needed.insert(Cap::Linkage);

  module.capabilities.clear();
  for (spv::Capability capability : needed)
    module.capabilities.push_back({OpCapability, 0, 0, {literal(capability)}});
  declareExtensions(module, needed);
}

} // namespace clc::spirv
