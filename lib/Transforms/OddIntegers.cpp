// Widths such as 24 come from SROA splitting a union, 33 and 65 from checked arithmetic on mixed
// signs. Each operation on one is first done in a wider type, between extensions and a truncation;
// then each extension of a truncation becomes a pair of shifts.

#include "Transforms/Passes.h"

namespace clc::transforms {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Instruction;
using llvm::Value;

bool isPromotable(const llvm::Type *type) {
  return isOddInteger(type) && type->getIntegerBitWidth() < 128;
}

llvm::Type *promoted(llvm::Type *type) {
  if (!isPromotable(type))
    return type;
  unsigned bits = std::max<unsigned>(8, llvm::PowerOf2Ceil(type->getIntegerBitWidth()));
  return llvm::Type::getIntNTy(type->getContext(), bits);
}

Value *extend(Builder &builder, Value *value, bool isSigned = false) {
  return isPromotable(value->getType())
             ? builder.CreateIntCast(value, promoted(value->getType()), isSigned)
             : value;
}

Value *narrow(Builder &builder, Value *value, llvm::Type *type) {
  return isPromotable(type) ? builder.CreateTrunc(value, type) : value;
}

bool readsSigned(const Instruction &instruction, unsigned operand) {
  switch (instruction.getOpcode()) {
  case Instruction::AShr:
    return operand == 0;
  case Instruction::ICmp:
    return llvm::cast<llvm::ICmpInst>(instruction).isSigned();
  case Instruction::GetElementPtr:
  case Instruction::SDiv:
  case Instruction::SExt:
  case Instruction::SIToFP:
  case Instruction::SRem:
    return true;
  default:
    return false;
  }
}

/// Byte by byte, so that nothing beside the value is touched.
Value *lowerMemoryAccess(Builder &builder, Instruction &access) {
  llvm::Type *type = llvm::getLoadStoreType(&access);
  llvm::Type *byte = builder.getInt8Ty();
  bool isLoad = llvm::isa<llvm::LoadInst>(access);
  Value *value =
      isLoad ? llvm::Constant::getNullValue(promoted(type)) : extend(builder, access.getOperand(0));
  for (unsigned bit = 0; bit < type->getIntegerBitWidth(); bit += 8) {
    Value *address =
        elementAddress(builder, llvm::getLoadStorePointerOperand(&access), byte, bit / 8);
    if (isLoad) {
      Value *part = builder.CreateLoad(byte, address, access.isVolatile());
      value = builder.CreateOr(builder.CreateShl(builder.CreateZExt(part, value->getType()), bit),
                               value);
    } else {
      builder.CreateStore(builder.CreateTrunc(builder.CreateLShr(value, bit), byte), address,
                          access.isVolatile());
    }
  }
  return isLoad ? narrow(builder, value, type) : &access;
}

Value *promote(Builder &builder, Instruction &instruction) {
  llvm::Type *type = instruction.getType();
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
    return lowerMemoryAccess(builder, instruction);
  if (auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
    return narrow(builder,
                  convertPhi(builder, *phi, promoted(type),
                             [&](Value *input) { return extend(builder, input); }),
                  type);
  if (llvm::isa<llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst>(instruction)) {
    bool isSigned = readsSigned(instruction, 0);
    Value *input = extend(builder, instruction.getOperand(0), isSigned);
    return narrow(builder, builder.CreateIntCast(input, promoted(type), isSigned), type);
  }
  if (!llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::ICmpInst, llvm::SelectInst,
                 llvm::SwitchInst, llvm::GetElementPtrInst>(instruction))
    return nullptr;

  Instruction *wide = instruction.clone();
  wide->mutateType(promoted(type));
  wide->dropPoisonGeneratingFlags();
  for (llvm::Use &operand : wide->operands())
    operand.set(extend(builder, operand.get(), readsSigned(instruction, operand.getOperandNo())));
  return narrow(builder, builder.Insert(wide), type);
}

Value *resolveExtension(Builder &builder, Instruction &extension) {
  Value *input = extension.getOperand(0);
  bool isSigned = llvm::isa<llvm::SExtInst>(extension);
  if (llvm::isa<llvm::Constant>(input))
    return builder.CreateIntCast(input, extension.getType(), isSigned);
  auto *truncation = llvm::dyn_cast<llvm::TruncInst>(input);
  if (!truncation)
    return nullptr;
  unsigned spare =
      extension.getType()->getIntegerBitWidth() - input->getType()->getIntegerBitWidth();
  Value *top = builder.CreateShl(truncation->getOperand(0), spare);
  return isSigned ? builder.CreateAShr(top, spare) : builder.CreateLShr(top, spare);
}

bool computesWithBits(const Instruction &instruction) {
  const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  bool computes = comparison ? comparison->isRelational()
                             : instruction.isBinaryOp() && !instruction.isBitwiseLogicOp();
  return computes && instruction.getOperand(0)->getType()->isIntOrIntVectorTy(1);
}

Value *computeWithBytes(Builder &builder, Instruction &instruction) {
  llvm::Type *bytes = instruction.getOperand(0)->getType()->getWithNewBitWidth(8);
  auto operand = [&](unsigned i) {
    return builder.CreateIntCast(instruction.getOperand(i), bytes, readsSigned(instruction, i));
  };
  Value *first = operand(0);
  Value *second = operand(1);
  // Not through the builder, which would fold two constants into a comparison of bits again.
  if (const auto *comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction))
    return builder.Insert(new llvm::ICmpInst(comparison->getPredicate(), first, second));
  Value *result =
      builder.CreateBinOp(llvm::cast<llvm::BinaryOperator>(instruction).getOpcode(), first, second);
  return builder.CreateIsNotNull(builder.CreateAnd(result, 1));
}

} // namespace

void promoteBits(llvm::Function &function) {
  rewriteEach(function, computesWithBits, computeWithBytes);
}

void promoteOddIntegers(llvm::Function &function) {
  auto isOdd = [](const Instruction &instruction) { return involves(instruction, isPromotable); };
  if (!rewriteEach(function, isOdd, promote))
    return;
  rewriteEach(
      function,
      [](const Instruction &instruction) {
        return llvm::isa<llvm::ZExtInst, llvm::SExtInst>(instruction) &&
               isPromotable(instruction.getOperand(0)->getType());
      },
      resolveExtension);
  removeDeadInstructions(function);
}

} // namespace clc::transforms
