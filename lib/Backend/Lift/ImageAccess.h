// What all back ends need to read an instruction on an image.

#ifndef CLC_BACKEND_LIFT_IMAGEACCESS_H
#define CLC_BACKEND_LIFT_IMAGEACCESS_H

#include "Backend/Lift/Reader.h"

namespace clc::lift {

/// SPIR-V counts from these numbers of OpenCL's API.
constexpr unsigned firstChannelOrder = 0x10B0;
constexpr unsigned firstChannelType = 0x10D0;

inline llvm::Type *fourOf(llvm::Type *type) { return llvm::FixedVectorType::get(type, 4); }

struct ImageShape {
  /// Of an OpTypeImage.
  explicit ImageShape(const Instruction &type);

  unsigned dimensions;
  bool isBuffer;
  bool isArray;
  bool isReadOnly;
};

/// An instruction whose first operand is an image, perhaps with a sampler.
class ImageAccess : protected ImageShape {
public:
  ImageAccess(Reader &reader, const Instruction &instruction);

protected:
  /// The type of 32 bits in which a channel of such a pixel travels.
  llvm::Type *channelOf(const llvm::Type *pixel) const;
  /// From four channels.
  llvm::Value *toResult(llvm::Value *pixel);

  Reader &reader;
  llvm::IRBuilder<> &builder;
  const Instruction &instruction;
  llvm::Value *handle;
  llvm::Value *sampler = nullptr;
};

inline bool isImageAccess(spv::Op opcode) {
  return spirv::isBetween(opcode, spv::Op::OpImageSampleImplicitLod, spv::Op::OpImageQuerySamples);
}

} // namespace clc::lift

#endif
