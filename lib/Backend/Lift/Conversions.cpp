// Conversions between numbers, with their rounding and saturation, and between pointers.

#include "Backend/Lift/Reader.h"

namespace clc::lift {
namespace {

using enum spv::Op;
using Rounding = spv::FPRoundingMode;

llvm::Value *toInteger(Builder &builder, llvm::Value *from, llvm::Type *to, Rounding rounding,
                       bool isSigned, bool saturates) {
  if (from->getType()->getScalarType()->isHalfTy())
    from = builder.CreateFPExt(from, to->getWithNewType(builder.getFloatTy()));
  if (rounding != Rounding::RTZ)
    from = builder.CreateUnaryIntrinsic(rounding == Rounding::RTE   ? llvm::Intrinsic::rint
                                        : rounding == Rounding::RTP ? llvm::Intrinsic::ceil
                                                                    : llvm::Intrinsic::floor,
                                        from);
  if (saturates)
    return builder.CreateIntrinsic(isSigned ? llvm::Intrinsic::fptosi_sat
                                            : llvm::Intrinsic::fptoui_sat,
                                   {to, from->getType()}, from);
  // A number out of range gives some value, where LLVM would have poison.
  return builder.CreateFreeze(isSigned ? builder.CreateFPToSI(from, to)
                                       : builder.CreateFPToUI(from, to));
}

llvm::Value *saturate(Builder &builder, llvm::Value *from, bool isSigned, llvm::Type *to,
                      bool isResultSigned) {
  unsigned fromBits = from->getType()->getScalarSizeInBits();
  unsigned toBits = to->getScalarSizeInBits();
  auto limit = [&](llvm::Intrinsic::ID kind, const llvm::APInt &bound) {
    from =
        builder.CreateBinaryIntrinsic(kind, from, llvm::ConstantInt::get(from->getType(), bound));
  };
  if (isSigned && !isResultSigned)
    limit(llvm::Intrinsic::smax, llvm::APInt(fromBits, 0));
  else if (isSigned && toBits < fromBits)
    limit(llvm::Intrinsic::smax, llvm::APInt::getSignedMinValue(toBits).sext(fromBits));
  if (toBits - isResultSigned < fromBits - isSigned)
    limit(isSigned ? llvm::Intrinsic::smin : llvm::Intrinsic::umin,
          llvm::APInt::getLowBitsSet(fromBits, toBits - isResultSigned));
  return builder.CreateIntCast(from, to, isSigned);
}

llvm::Value *castPointer(Reader &reader, llvm::Value *from, llvm::Type *to) {
  // To LLVM, a null pointer of one space need not be that of another.
  if (llvm::isa<llvm::ConstantPointerNull>(from))
    return llvm::Constant::getNullValue(to);
  if (to->getPointerAddressSpace() == GenericSpace || from->stripPointerCasts()->getType() == to)
    return reader.builder.CreatePointerBitCastOrAddrSpaceCast(from, to);
  return reader.target.castFromGeneric(reader, from, to);
}

llvm::Value *reinterpret(Reader &reader, llvm::Value *from, llvm::Type *to) {
  Builder &builder = reader.builder;
  bool isPointer = from->getType()->isPointerTy();
  if (isPointer && to->isPointerTy())
    return castPointer(reader, from, to);
  if (isPointer)
    from = builder.CreatePtrToInt(from, builder.getInt64Ty());
  if (to->isPointerTy())
    return builder.CreateIntToPtr(builder.CreateBitCast(from, builder.getInt64Ty()), to);
  return builder.CreateBitCast(from, to);
}

llvm::Value *isIn(Builder &builder, llvm::Value *pointer, spv::StorageClass storage) {
  const char *test = storage == spv::StorageClass::CrossWorkgroup ? "isGlobal"
                     : storage == spv::StorageClass::Workgroup    ? "isLocal"
                                                                  : "isPrivate";
  return callLibrary(builder, test, builder.getInt1Ty(), pointer);
}

} // namespace

llvm::Value *convertToFloat(Reader &reader, llvm::Value *from, llvm::Type *to, Rounding rounding,
                            bool isSigned) {
  Builder &builder = reader.builder;
  bool isInteger = from->getType()->isIntOrIntVectorTy();
  unsigned toBits = to->getScalarSizeInBits();
  if (!isInteger && (rounding == Rounding::RTE || toBits >= from->getType()->getScalarSizeInBits()))
    return builder.CreateFPCast(from, to);
  if (rounding == Rounding::RTE)
    return isSigned ? builder.CreateSIToFP(from, to) : builder.CreateUIToFP(from, to);

  if (from->getType()->getScalarSizeInBits() < 32)
    from = builder.CreateIntCast(from, to->getWithNewType(builder.getInt32Ty()), isSigned);
  return reader.mapLanes(to, from, [&](Values &lane, unsigned) {
    return reader.target.roundToFloat(reader, lane[0], to->getScalarType(), rounding, isSigned);
  });
}

llvm::Value *readConversion(Reader &reader, const Instruction &instruction) {
  spv::Op opcode = instruction.opcode;
  if (!spirv::isBetween(opcode, OpConvertFToU, OpBitcast) && opcode != OpGenericPtrMemSemantics)
    return nullptr;
  Builder &builder = reader.builder;
  llvm::Value *from = reader.operand(instruction, 0);
  llvm::Type *to = reader.type(instruction.type);
  bool saturates =
      reader.index.decoration(instruction.result, spv::Decoration::SaturatedConversion);
  auto roundingOr = [&](Rounding usual) {
    const Instruction *given =
        reader.index.decoration(instruction.result, spv::Decoration::FPRoundingMode);
    return given ? given->operand<Rounding>(2) : usual;
  };

  switch (opcode) {
  case OpConvertFToU:
  case OpConvertFToS:
    return toInteger(builder, from, to, roundingOr(Rounding::RTZ), opcode == OpConvertFToS,
                     saturates);
  case OpConvertSToF:
  case OpConvertUToF:
  case OpFConvert:
    return convertToFloat(reader, from, to, roundingOr(Rounding::RTE), opcode == OpConvertSToF);
  case OpUConvert:
  case OpSConvert: {
    bool isSigned = opcode == OpSConvert;
    return saturates ? saturate(builder, from, isSigned, to, isSigned)
                     : builder.CreateIntCast(from, to, isSigned);
  }
  case OpSatConvertSToU:
  case OpSatConvertUToS:
    return saturate(builder, from, opcode == OpSatConvertSToU, to, opcode == OpSatConvertUToS);
  case OpConvertPtrToU:
    return builder.CreatePtrToInt(from, to);
  case OpConvertUToPtr:
    return builder.CreateIntToPtr(from, to);
  case OpPtrCastToGeneric:
  case OpGenericCastToPtr:
    return castPointer(reader, from, to);
  case OpGenericCastToPtrExplicit: {
    llvm::Value *fits = isIn(builder, from, instruction.operand<spv::StorageClass>(1));
    return builder.CreateSelect(fits, castPointer(reader, from, to),
                                llvm::Constant::getNullValue(to));
  }
  case OpGenericPtrMemSemantics: {
    auto mask = [&](spv::MemorySemanticsMask bit) {
      return llvm::ConstantInt::get(to, static_cast<spirv::Word>(bit));
    };
    return builder.CreateSelect(isIn(builder, from, spv::StorageClass::Workgroup),
                                mask(spv::MemorySemanticsMask::WorkgroupMemory),
                                mask(spv::MemorySemanticsMask::CrossWorkgroupMemory));
  }
  case OpBitcast:
    return reinterpret(reader, from, to);
  default:
    return nullptr;
  }
}

} // namespace clc::lift
