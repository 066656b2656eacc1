// Images. One that is only read is a texture to PTX, and any other is a surface.

#include "Backend/Lift/ImageAccess.h"
#include "Backend/PTX/Target.h"

#include <fmt/core.h>

namespace clc::ptx {
namespace {

using enum spv::Op;

class Image : public ImageAccess {
public:
  using ImageAccess::ImageAccess;

  llvm::Value *query(const char *property) {
    return callAssembly(builder,
                        fmt::format("{}.{}.b32 $0, [$1];", isReadOnly ? "txq" : "suq", property),
                        builder.getInt32Ty(), handle);
  }

  llvm::Value *size() {
    llvm::Type *result = reader.type(instruction.type);
    return reader.mapLanes(result, {}, [&](Values &, unsigned lane) {
      constexpr const char *sides[] = {"width", "height", "depth"};
      return builder.CreateZExtOrTrunc(query(lane < dimensions ? sides[lane] : "array_size"),
                                       result->getScalarType());
    });
  }

  llvm::Value *read() {
    llvm::Type *channel = channelOf(reader.type(instruction.type));
    llvm::Value *pixel = isReadOnly ? readTexture(channel) : readSurface(channel);
    return toResult(pixel);
  }

  llvm::Value *write() {
    llvm::Value *given = reader.operand(instruction, 2);
    llvm::Value *pixel =
        reader.mapLanes(fourOf(builder.getInt32Ty()), given, [&](Values &lane, unsigned) {
          if (lane[0]->getType()->isIntegerTy())
            return builder.CreateSExtOrTrunc(lane[0], builder.getInt32Ty());
          return builder.CreateBitCast(builder.CreateFPCast(lane[0], builder.getFloatTy()),
                                       builder.getInt32Ty());
        });
    pixel =
        callLibrary(builder, "toStoredOrder", pixel->getType(), {pixel, query("channel_order")});
    Values operands = {handle};
    for (unsigned lane = 0; lane < 4; ++lane)
      operands.push_back(builder.CreateExtractElement(pixel, lane));
    std::string place = appendCoordinates(operands, 0);
    return callAssembly(builder,
                        fmt::format("sust.p.{}.v4.b32.trap [$0, {}], {{$1, $2, $3, $4}};",
                                    isBuffer ? "1d_buffer" : geometry(), place),
                        builder.getVoidTy(), operands, Effects::Some);
  }

private:
  std::string geometry() const { return fmt::format("{}{}d", isArray ? "a" : "", dimensions); }

  /// In PTX's order: the layer comes first, and three are padded to four.
  Values coordinates() {
    llvm::Value *given = reader.operand(instruction, 1);
    auto at = [&](unsigned lane) {
      return given->getType()->isVectorTy() ? builder.CreateExtractElement(given, lane) : given;
    };
    Values lanes;
    if (isArray) {
      llvm::Value *layer = at(dimensions);
      if (layer->getType()->isFloatTy())
        layer = callAssembly(builder, "cvt.rni.s32.f32 $0, $1;", builder.getInt32Ty(), layer);
      if (sampler)
        layer = builder.CreateBinaryIntrinsic(
            llvm::Intrinsic::smin, layer,
            builder.CreateSub(query("array_size"), builder.getInt32(1)));
      lanes.push_back(
          builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, layer, builder.getInt32(0)));
    }
    for (unsigned lane = 0; lane < dimensions; ++lane)
      lanes.push_back(at(lane));
    // With whole numbers, PTX takes a texture of one dimension for a buffer.
    if (isReadOnly && !isBuffer && lanes.size() == 1 && lanes[0]->getType()->isIntegerTy())
      lanes[0] = builder.CreateSIToFP(lanes[0], builder.getFloatTy());
    if (lanes.size() == 3)
      lanes.push_back(lanes[2]);
    return lanes;
  }

  /// Returns the vector of their placeholders.
  std::string appendCoordinates(Values &operands, unsigned results) {
    std::string text;
    for (llvm::Value *coordinate : coordinates()) {
      text += fmt::format("{}${}", text.empty() ? "{" : ", ", results + operands.size());
      operands.push_back(coordinate);
    }
    return text + "}";
  }

  llvm::Value *readTexture(llvm::Type *channel) {
    Values operands = {handle,
                       sampler ? sampler
                               : reader.target.sampler(reader, spv::SamplerAddressingMode::None,
                                                       /*isNormalized=*/false, /*isLinear=*/false)};
    std::string place = appendCoordinates(operands, 4);
    auto nameOf = [](const llvm::Type *type) { return type->isFloatTy() ? "f32" : "s32"; };
    llvm::Value *channels =
        callAssembly(builder,
                     fmt::format("tex.{}.v4.{}.{} {{$0, $1, $2, $3}}, [$4, $5, {}];", geometry(),
                                 nameOf(channel), nameOf(operands.back()->getType()), place),
                     llvm::StructType::get(channel, channel, channel, channel), operands);
    return reader.mapLanes(fourOf(channel), {}, [&](Values &, unsigned lane) {
      return builder.CreateExtractValue(channels, lane);
    });
  }

  llvm::Value *readSurface(llvm::Type *channel) {
    if (sampler || isBuffer)
      return builder.CreateVectorSplat(
          4,
          reader.refuse({}, "PTX can't read a read_write image with a sampler or from a buffer"));
    Values place = coordinates();
    place.resize(4, builder.getInt32(0));
    llvm::Type *words = fourOf(builder.getInt32Ty());
    llvm::Value *pixel = callLibrary(
        builder, "readSurface_" + geometry(), words,
        {handle, reader.compose(words, place), query("channel_order"), query("channel_data_type")});
    return builder.CreateBitCast(pixel, fourOf(channel));
  }
};

} // namespace

llvm::Value *readImageAccess(Reader &reader, const Instruction &instruction) {
  Builder &builder = reader.builder;
  Image image(reader, instruction);
  switch (instruction.opcode) {
  case OpImageRead:
  case OpImageSampleExplicitLod:
    return image.read();
  case OpImageWrite:
    return image.write();
  case OpImageQuerySize:
  case OpImageQuerySizeLod:
    return image.size();
  case OpImageQueryOrder:
    return builder.CreateSub(image.query("channel_order"), builder.getInt32(firstChannelOrder));
  case OpImageQueryFormat:
    return builder.CreateSub(image.query("channel_data_type"), builder.getInt32(firstChannelType));
  default:
    return nullptr;
  }
}

} // namespace clc::ptx
