#include "Backend/Vulkan/Target.h"

#include "Backend/Lift/ImageAccess.h"

namespace clc::vulkan {
namespace {

using enum spv::Op;

/// The scope and the semantics of a barrier in Vulkan's terms. Local memory costs nothing to add,
/// and many kernels name the wrong one.
std::string orderingOf(spv::Scope reach, spirv::Word memory) {
  using enum spv::MemorySemanticsMask;
  auto has = [&](spv::MemorySemanticsMask bit) { return memory & static_cast<spirv::Word>(bit); };
  spv::MemorySemanticsMask semantics = AcquireRelease | WorkgroupMemory |
                                       (has(CrossWorkgroupMemory) ? UniformMemory : MaskNone) |
                                       (has(ImageMemory) ? ImageMemory : MaskNone);
  if (reach != spv::Scope::Subgroup)
    reach = reach <= spv::Scope::Device ? spv::Scope::Device : spv::Scope::Workgroup;
  return " c" + std::to_string(static_cast<unsigned>(reach)) + " c" +
         std::to_string(static_cast<unsigned>(semantics));
}

void checkSubGroupSize(Reader &reader, Id kernel, const VulkanTarget &device) {
  for (const Instruction &mode : reader.input.executionModes)
    if (mode.operand(0) == kernel &&
        mode.operand<spv::ExecutionMode>(1) == spv::ExecutionMode::SubgroupSize &&
        mode.operand(2) != device.subGroupSize)
      reader.report("sub-groups of " + llvm::Twine(mode.operand(2)) +
                    " work-items can be had in Vulkan only from a --device that has that size");
}

} // namespace

void Target::declareKernel(Reader &reader, const spirv::Function &from, llvm::Function &to) {
  checkSubGroupSize(reader, from.id(), device);
  std::vector<ArgumentPlace> &places = arguments[to.getName()];
  unsigned end = 0;
  for (auto [parameter, argument] : llvm::zip(from.parameters, to.args())) {
    const Instruction &type = reader.index.definition(parameter.type);
    std::optional<ByValue> copy = reader.byValue(parameter);
    ArgumentPlace &place = places.emplace_back();
    std::string source;
    if (type.opcode == OpTypeImage || type.opcode == OpTypeSampler) {
      place.handleKind = type.opcode == OpTypeImage ? kindOfImage(type) : ArgumentSampler;
      source = spell("Handle", place.handleKind, argument.getArgNo());
    } else if (argument.getType() == reader.builder.getPtrTy(SharedSpace)) {
      llvm::Type *pointee = reader.pointee(parameter.result);
      source = spell("LocalArgument", argument.getArgNo(),
                     pointee->isSized() ? reader.layout().getABITypeAlign(pointee).value() : 1);
    } else {
      place.offset = end;
      place.size = reader.layout().getTypeAllocSize(copy ? copy->type : argument.getType());
      end += llvm::alignTo(place.size, 4);
      source = spell("Argument", place.offset);
    }
    llvm::LLVMContext &context = to.getContext();
    argument.addAttr(llvm::Attribute::get(context, sourceAttribute, source));
    if (copy) {
      argument.addAttr(llvm::Attribute::getWithAlignment(context, copy->alignment));
      argument.addAttr(llvm::Attribute::getWithByValType(context, copy->type));
    }
  }
}

llvm::Value *Target::read(Reader &reader, const Instruction &instruction) {
  return isImageAccess(instruction.opcode) ? readImageAccess(reader, instruction)
                                           : readGroup(reader, instruction, device);
}

llvm::Value *Target::settable(Reader &reader, spirv::Word id, llvm::ConstantInt &preset) {
  if (preset.getBitWidth() == 64 && !device.hasInt64)
    reader.report("the device has no specialization constants of 64 bits; freeze constant " +
                  llvm::Twine(id) + " with --spec-constant");
  return callSpirv(reader.builder, spell("Constant", id), preset.getType());
}

llvm::Value *Target::sampler(Reader &reader, spv::SamplerAddressingMode addressing,
                             bool isNormalized, bool isLinear) {
  unsigned mask = 2 * static_cast<unsigned>(addressing) | (isNormalized ? NormalizedBit : 0U) |
                  (isLinear ? LinearBit : NearestBit);
  return callSpirv(reader.builder, spell("Handle", LiteralSampler, mask),
                   reader.builder.getInt64Ty());
}

llvm::Value *Target::roundToFloat(Reader &reader, llvm::Value *from, llvm::Type *to,
                                  spv::FPRoundingMode rounding, bool isSigned) {
  return roundInSoftware(reader.builder, from, to, rounding, isSigned);
}

llvm::Value *Target::fence(Reader &reader, spv::Scope reach, spirv::Word memory) {
  return callSpirv(reader.builder, "MemoryBarrier" + orderingOf(reach, memory),
                   reader.builder.getVoidTy(), {}, Effects::Some);
}

llvm::Value *Target::barrier(Reader &reader, spv::Scope group, spv::Scope reach,
                             spirv::Word memory) {
  group = group == spv::Scope::Subgroup ? group : spv::Scope::Workgroup;
  return callSpirv(reader.builder,
                   "ControlBarrier c" + llvm::Twine(static_cast<unsigned>(group)) +
                       orderingOf(std::min(reach, group), memory),
                   reader.builder.getVoidTy(), {}, Effects::Some);
}

llvm::Value *roundInSoftware(Builder &builder, llvm::Value *from, llvm::Type *to,
                             spv::FPRoundingMode rounding, bool isSigned) {
  llvm::Value *mode = builder.getInt32(static_cast<unsigned>(rounding));
  llvm::Type *wide = to->isDoubleTy() ? to : builder.getFloatTy();
  if (from->getType()->isIntegerTy())
    from = callLibrary(builder, to->isDoubleTy() ? "integerToDouble" : "integerToFloat", wide,
                       {builder.CreateIntCast(from, builder.getInt64Ty(), isSigned),
                        builder.getInt1(isSigned), mode});
  else if (from->getType()->isDoubleTy())
    from = callLibrary(builder, "doubleToFloat", wide, {from, mode});
  if (!to->isHalfTy())
    return from;
  return builder.CreateBitCast(
      callLibrary(builder, "floatToHalf", builder.getInt16Ty(), {from, mode}), to);
}

} // namespace clc::vulkan
