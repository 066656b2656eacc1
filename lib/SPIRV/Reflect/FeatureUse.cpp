// Capabilities tell most features. The rest show only in an instruction's operands.

#include "SPIRV/Reflect/FeatureUse.h"

#include "SPIRV/Reflect/Types.h"
#include "Target/Features.h"

#include <algorithm>

namespace clc::spirv {
namespace {

using enum spv::Op;
using Names = std::vector<std::string_view>;

constexpr std::string_view subGroups = "__opencl_c_subgroups";

bool hasScope(const Instruction &instruction, std::size_t operand, spv::Scope scope,
              const Index &index) {
  return index.constantValue(instruction.operand(operand)) == static_cast<Word>(scope);
}

void addImageFeatures(const Instruction &instruction, const Index &index, Names &names) {
  if (instruction.opcode == OpTypeSampler)
    names.emplace_back("__opencl_c_images");
  if (instruction.opcode == OpTypeImage && instruction.operand(2) == 1)
    names.emplace_back("cl_khr_depth_images");
  if (instruction.opcode == OpTypeImage && instruction.operand(4) == 1)
    names.emplace_back("cl_khr_gl_msaa_sharing");
  if (instruction.opcode != OpImageWrite)
    return;
  if (index.typeOf(instruction.operand(0)).operand<spv::Dim>(1) == spv::Dim::Dim3D)
    names.emplace_back("cl_khr_3d_image_writes");
  if ((instruction.operand(3) & static_cast<Word>(spv::ImageOperandsMask::Lod)) != 0)
    names.emplace_back("cl_khr_mipmap_image_writes");
}

void addGroupFeatures(const Instruction &instruction, const Index &index, Names &names) {
  bool isCollective = isBetween(instruction.opcode, OpGroupAll, OpGroupSMax);
  if (isCollective || instruction.opcode == OpControlBarrier ||
      isBetween(instruction.opcode, OpGroupReserveReadPipePackets, OpGroupCommitWritePipe)) {
    if (hasScope(instruction, 0, spv::Scope::Subgroup, index))
      names.push_back(subGroups);
    else if (isCollective)
      names.emplace_back("__opencl_c_work_group_collective_functions");
  }
  if (isCollective && hasScope(instruction, 0, spv::Scope::Subgroup, index)) {
    const Instruction &type = index.definition(instruction.type);
    if (type.opcode == OpTypeVector || (type.opcode == OpTypeInt && type.operand(0) < 32))
      names.emplace_back("cl_khr_subgroup_extended_types");
  }
  if (instruction.opcode == OpGroupNonUniformElect)
    names.emplace_back("cl_khr_subgroup_non_uniform_vote");
}

void addAtomicFeatures(const Instruction &instruction, const Index &index, Names &names) {
  if (!isAtomic(instruction.opcode))
    return;
  if (isBetween(instruction.opcode, OpAtomicSMin, OpAtomicXor) &&
      index.definition(instruction.type).operand(0) == 64)
    names.emplace_back("cl_khr_int64_extended_atomics");
  if (hasScope(instruction, 1, spv::Scope::CrossDevice, index))
    names.emplace_back("__opencl_c_atomic_scope_all_devices");
  if (hasScope(instruction, 1, spv::Scope::Device, index))
    names.emplace_back("__opencl_c_atomic_scope_device");

  using Order = spv::MemorySemanticsMask;
  std::uint64_t order = index.constantValue(instruction.operand(2)).value_or(0);
  if ((order & static_cast<Word>(Order::Acquire | Order::Release | Order::AcquireRelease)) != 0)
    names.emplace_back("__opencl_c_atomic_order_acq_rel");
  if ((order & static_cast<Word>(Order::SequentiallyConsistent)) != 0)
    names.emplace_back("__opencl_c_atomic_order_seq_cst");
}

void addFenceFeatures(const Instruction &instruction, const Index &index, Names &names) {
  if (instruction.opcode != OpControlBarrier && instruction.opcode != OpMemoryBarrier)
    return;
  std::size_t memoryScope = instruction.opcode == OpControlBarrier ? 1 : 0;
  if (hasScope(instruction, memoryScope, spv::Scope::CrossDevice, index))
    names.emplace_back("__opencl_c_atomic_scope_all_devices");
}

void addVariableFeatures(const Instruction &instruction, const Index &index, Names &names) {
  if (instruction.opcode != OpVariable)
    return;
  const Instruction *builtIn = index.decoration(instruction.result, spv::Decoration::BuiltIn);
  if (!builtIn) {
    if (instruction.operand<spv::StorageClass>(0) == spv::StorageClass::CrossWorkgroup)
      names.emplace_back("__opencl_c_program_scope_global_variables");
    return;
  }
  using enum spv::BuiltIn;
  auto which = builtIn->operand<spv::BuiltIn>(2);
  if (SubgroupSize <= which && which <= SubgroupLocalInvocationId)
    names.push_back(subGroups);
  if (SubgroupEqMask <= which && which <= SubgroupLtMask)
    names.emplace_back("cl_khr_subgroup_ballot");
}

} // namespace

FeatureUse::FeatureUse(const Module &module, const Index &index)
    : index(index), addressesNeedInt64(addressBitsOf(module) == 64) {
  for (const Instruction &global : module.globals)
    if (Bits bits = bitsOf(global); bits.any() && global.result != 0)
      bitsOfGlobal[global.result] = bits;
  for (const Function &function : module.functions) {
    Bits bits;
    forEachInstruction(function, [&](const Instruction &each) { bits |= bitsOf(each); });
    if (bits.any())
      bitsOfFunction[function.id()] = bits;
  }
}

/// Those of the instruction itself, and of the types, constants and variables that it names.
FeatureUse::Bits FeatureUse::bitsOf(const Instruction &instruction) const {
  Bits bits;
  auto add = [&](const Feature *feature) {
    if (feature)
      bits.set(feature - allFeatures().data());
  };
  Capabilities capabilities;
  addCapabilitiesOf(instruction, index, capabilities);
  // With 64-bit addresses, size_t makes every kernel use 64-bit integers.
  if (addressesNeedInt64)
    capabilities.erase(spv::Capability::Int64);
  for (spv::Capability capability : capabilities)
    add(featureFor(capability));

  Names names;
  addImageFeatures(instruction, index, names);
  addGroupFeatures(instruction, index, names);
  addAtomicFeatures(instruction, index, names);
  addFenceFeatures(instruction, index, names);
  addVariableFeatures(instruction, index, names);
  for (std::string_view name : names)
    add(findFeature(name));

  if (!bitsOfGlobal.empty())
    forEachUse(instruction, [&](Id id) {
      if (auto found = bitsOfGlobal.find(id); found != bitsOfGlobal.end())
        bits |= found->second;
    });
  return bits;
}

std::vector<std::string> FeatureUse::usedBy(std::span<const Id> ids) const {
  Bits bits;
  for (Id id : ids)
    for (const auto *table : {&bitsOfGlobal, &bitsOfFunction})
      if (auto found = table->find(id); found != table->end())
        bits |= found->second;
  return namesOf(bits);
}

std::vector<std::string> FeatureUse::usedBy(const Instruction &instruction) const {
  return namesOf(bitsOf(instruction));
}

std::vector<std::string> FeatureUse::namesOf(const Bits &bits) {
  std::vector<std::string> names;
  for (std::size_t row = 0; row < allFeatures().size(); ++row)
    if (bits.test(row))
      names.emplace_back(allFeatures()[row].name);
  std::ranges::sort(names);
  return names;
}

} // namespace clc::spirv
