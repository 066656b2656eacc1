#include "Backend/Lift/ImageAccess.h"

#include "SPIRV/ImageOperands.h"

namespace clc::lift {
namespace {

using enum spv::Op;

/// Plain reads and size queries name the level 0.
bool usesMipmaps(Reader &reader, const Instruction &instruction) {
  auto isOtherLevel = [&](std::size_t position) {
    const auto *level = llvm::dyn_cast<llvm::Constant>(reader.operand(instruction, position));
    return !level || !level->isNullValue();
  };
  if (instruction.opcode == OpImageQuerySizeLod)
    return isOtherLevel(1);
  std::size_t position = spirv::imageOperandsPosition(instruction);
  auto has = [&](spv::ImageOperandsMask bit) {
    return position && (instruction.operand(position) & static_cast<spirv::Word>(bit));
  };
  return instruction.opcode == OpImageQueryLevels || has(spv::ImageOperandsMask::Grad) ||
         (has(spv::ImageOperandsMask::Lod) && isOtherLevel(position + 1));
}

const Instruction &imageTypeOf(const Reader &reader, Id value) {
  const Instruction &type = reader.index.typeOf(value);
  return type.opcode == OpTypeSampledImage ? reader.index.definition(type.operand(0)) : type;
}

} // namespace

ImageShape::ImageShape(const Instruction &type) {
  auto shape = type.operand<spv::Dim>(1);
  dimensions = shape == spv::Dim::Dim3D ? 3 : shape == spv::Dim::Dim2D ? 2 : 1;
  isBuffer = shape == spv::Dim::Buffer;
  isArray = type.operand(3);
  isReadOnly = type.operand<spv::AccessQualifier>(7) == spv::AccessQualifier::ReadOnly;
}

ImageAccess::ImageAccess(Reader &reader, const Instruction &instruction)
    : ImageShape(imageTypeOf(reader, instruction.operand(0))), reader(reader),
      builder(reader.builder), instruction(instruction), handle(reader.operand(instruction, 0)) {
  if (handle->getType()->isStructTy()) {
    sampler = builder.CreateExtractValue(handle, 1);
    handle = builder.CreateExtractValue(handle, 0);
  }
}

llvm::Type *ImageAccess::channelOf(const llvm::Type *pixel) const {
  return pixel->isFPOrFPVectorTy() ? builder.getFloatTy() : builder.getInt32Ty();
}

llvm::Value *ImageAccess::toResult(llvm::Value *pixel) {
  llvm::Type *result = reader.type(instruction.type);
  return reader.mapLanes(result, pixel, [&](Values &lane, unsigned) {
    return result->isFPOrFPVectorTy() ? builder.CreateFPCast(lane[0], result->getScalarType())
                                      : builder.CreateSExtOrTrunc(lane[0], result->getScalarType());
  });
}

llvm::Value *readImage(Reader &reader, const Instruction &instruction) {
  if (instruction.opcode == OpImage)
    return reader.builder.CreateExtractValue(reader.operand(instruction, 0), 0);
  if (isImageAccess(instruction.opcode) && usesMipmaps(reader, instruction))
    return reader.refuse(instruction, reader.impossible("mipmaps"));
  return nullptr;
}

} // namespace clc::lift
