// Instructions on images, whose handles the pass vulkan-bind-images resolves.

#include "Backend/Lift/ImageAccess.h"
#include "Backend/Vulkan/Target.h"
#include "SPIRV/ImageOperands.h"

namespace clc::vulkan {
namespace {

using enum spv::Op;

unsigned kindOf(const ImageShape &shape) {
  return shape.dimensions | (shape.isBuffer ? BufferFlag : 0U) | (shape.isArray ? ArrayFlag : 0U) |
         (shape.isReadOnly ? 0U : StorageFlag);
}

class Image : public ImageAccess {
public:
  using ImageAccess::ImageAccess;

  llvm::Value *read() {
    llvm::Type *pixel = fourOf(channelOf(reader.type(instruction.type)));
    if (!sampler)
      return toResult(use(ImageUse::Fetch, pixel, {coordinates()}, pixel));
    if (!isReadOnly || isBuffer)
      return reader.refuse(instruction, "only a read_only image that is no buffer has a sampler");
    return toResult(use(ImageUse::Sample, pixel, {sampler, coordinates()}, pixel));
  }

  llvm::Value *write() {
    llvm::Value *given = reader.operand(instruction, 2);
    llvm::Type *channel = channelOf(given->getType());
    llvm::Value *pixel = reader.mapLanes(fourOf(channel), given, [&](Values &lane, unsigned) {
      return channel->isFloatTy() ? builder.CreateFPCast(lane[0], channel)
                                  : builder.CreateSExtOrTrunc(lane[0], channel);
    });
    return use(ImageUse::Write, builder.getVoidTy(), {coordinates(), pixel}, channel);
  }

  llvm::Value *size() {
    llvm::Type *result = reader.type(instruction.type);
    llvm::Value *sides = use(ImageUse::Size, withSides(builder.getInt32Ty()));
    return reader.mapLanes(result, {}, [&](Values &, unsigned lane) {
      return builder.CreateZExtOrTrunc(laneOf(sides, lane), result->getScalarType());
    });
  }

  llvm::Value *format(ImageUse which, unsigned first) {
    return builder.CreateSub(use(which, builder.getInt32Ty()), builder.getInt32(first));
  }

private:
  llvm::Type *withSides(llvm::Type *scalar) const {
    unsigned sides = dimensions + isArray;
    return sides == 1 ? scalar : llvm::FixedVectorType::get(scalar, sides);
  }

  llvm::Value *laneOf(llvm::Value *value, unsigned lane) {
    if (lane >= laneCount(value->getType()))
      return llvm::Constant::getNullValue(value->getType()->getScalarType());
    return value->getType()->isVectorTy() ? builder.CreateExtractElement(value, lane) : value;
  }

  llvm::Value *coordinates() {
    llvm::Value *given = reader.operand(instruction, 1);
    return reader.mapLanes(withSides(given->getType()->getScalarType()), {},
                           [&](Values &, unsigned lane) { return laneOf(given, lane); });
  }

  llvm::Value *use(ImageUse how, llvm::Type *result, Values operands = {},
                   const llvm::Type *pixel = nullptr) {
    std::size_t position = spirv::imageOperandsPosition(instruction);
    bool isUnsigned = position && instruction.operand(position) &
                                      static_cast<spirv::Word>(spv::ImageOperandsMask::ZeroExtend);
    Channel channel = !pixel || pixel->isFPOrFPVectorTy() ? Channel::Float
                      : isUnsigned                        ? Channel::Unsigned
                                                          : Channel::Signed;
    operands.insert(operands.begin(), handle);
    bool touchesMemory = !isReadOnly && pixel;
    return callSpirv(builder, spell("UseHandle", how, kindOf(*this), channel), result, operands,
                     touchesMemory ? Effects::Some : Effects::None);
  }
};

} // namespace

unsigned kindOfImage(const Instruction &type) { return kindOf(ImageShape(type)); }

llvm::Value *readImageAccess(Reader &reader, const Instruction &instruction) {
  Image image(reader, instruction);
  spv::Op opcode = instruction.opcode;
  if (opcode == OpImageRead || opcode == OpImageSampleExplicitLod)
    return image.read();
  if (opcode == OpImageWrite)
    return image.write();
  if (opcode == OpImageQuerySize || opcode == OpImageQuerySizeLod)
    return image.size();
  if (opcode == OpImageQueryOrder)
    return image.format(ImageUse::ChannelOrder, firstChannelOrder);
  return opcode == OpImageQueryFormat ? image.format(ImageUse::ChannelType, firstChannelType)
                                      : nullptr;
}

} // namespace clc::vulkan
