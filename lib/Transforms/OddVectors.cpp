// SROA makes vectors of any length out of unions and partial copies. Each operation on one is
// first done lane by lane, between extracts and inserts; then the extracts are answered from the
// inserts, and no such vector is left.

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

#include <numeric>

namespace clc::transforms {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Value;

unsigned laneCount(const llvm::Type *type) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

/// A scalar is its own every lane.
Value *lane(Builder &builder, Value *value, unsigned index) {
  return value->getType()->isVectorTy()
             ? builder.CreateExtractElement(value, builder.getInt32(index))
             : value;
}

Value *fromLanes(Builder &builder, llvm::Type *type,
                 llvm::function_ref<Value *(unsigned)> makeLane) {
  if (!type->isVectorTy())
    return makeLane(0);
  Value *vector = llvm::UndefValue::get(type);
  for (unsigned i = 0; i < laneCount(type); ++i) {
    Value *element = makeLane(i);
    vector = builder.CreateInsertElement(vector, element, builder.getInt32(i));
  }
  return vector;
}

/// Builds each lane of the result from the pieces of the lanes that it overlaps.
Value *lowerBitCast(Builder &builder, Value *source, llvm::Type *type) {
  unsigned fromBits = source->getType()->getScalarSizeInBits();
  unsigned toBits = type->getScalarSizeInBits();
  unsigned pieceBits = std::gcd(fromBits, toBits);
  return fromLanes(builder, type, [&](unsigned index) {
    llvm::Type *integer = builder.getIntNTy(toBits);
    Value *bits = nullptr;
    for (unsigned offset = 0; offset < toBits; offset += pieceBits) {
      unsigned position = index * toBits + offset;
      Value *piece = builder.CreateBitCast(lane(builder, source, position / fromBits),
                                           builder.getIntNTy(fromBits));
      if (position % fromBits != 0)
        piece = builder.CreateLShr(piece, position % fromBits);
      piece = builder.CreateZExt(builder.CreateTrunc(piece, builder.getIntNTy(pieceBits)), integer);
      bits = bits ? builder.CreateOr(bits, builder.CreateShl(piece, offset)) : piece;
    }
    return builder.CreateBitCast(bits, type->getScalarType());
  });
}

Value *lowerVectorAccess(Builder &builder, llvm::Instruction &access) {
  llvm::Type *type = llvm::getLoadStoreType(&access);
  llvm::Type *element = type->getScalarType();
  std::uint64_t size = access.getModule()->getDataLayout().getTypeStoreSize(element);
  auto address = [&](unsigned i) {
    return elementAddress(builder, llvm::getLoadStorePointerOperand(&access), element, i);
  };
  auto alignment = [&](unsigned i) {
    return llvm::commonAlignment(llvm::getLoadStoreAlignment(&access), i * size);
  };
  if (llvm::isa<llvm::LoadInst>(access))
    return fromLanes(builder, type, [&](unsigned i) {
      return builder.CreateAlignedLoad(element, address(i), alignment(i), access.isVolatile());
    });
  for (unsigned i = 0; i < laneCount(type); ++i) {
    Value *value = lane(builder, access.getOperand(0), i);
    builder.CreateAlignedStore(value, address(i), alignment(i), access.isVolatile());
  }
  return &access;
}

Value *isIndex(Builder &builder, Value *index, unsigned number) {
  return builder.CreateICmpEQ(index, llvm::ConstantInt::get(index->getType(), number));
}

Value *lowerExtract(Builder &builder, Value *vector, Value *index) {
  Value *result = lane(builder, vector, 0);
  for (unsigned i = 1; i < laneCount(vector->getType()); ++i) {
    Value *candidate = lane(builder, vector, i);
    result = builder.CreateSelect(isIndex(builder, index, i), candidate, result);
  }
  return result;
}

Value *lowerLane(Builder &builder, llvm::Instruction &instruction, unsigned index) {
  llvm::Type *element = instruction.getType()->getScalarType();
  if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
    int source = shuffle->getMaskValue(index);
    unsigned lanes = laneCount(shuffle->getOperand(0)->getType());
    return source < 0 ? llvm::UndefValue::get(element)
                      : lane(builder, shuffle->getOperand(source / lanes), source % lanes);
  }
  if (llvm::isa<llvm::InsertElementInst>(instruction)) {
    Value *old = lane(builder, instruction.getOperand(0), index);
    return builder.CreateSelect(isIndex(builder, instruction.getOperand(2), index),
                                instruction.getOperand(1), old);
  }
  llvm::Instruction *scalar = instruction.clone();
  scalar->mutateType(element);
  for (llvm::Use &operand : scalar->operands())
    operand.set(lane(builder, operand.get(), index));
  return builder.Insert(scalar);
}

Value *lowerPhi(Builder &builder, llvm::PHINode &phi) {
  llvm::SmallVector<Value *> lanes;
  for (unsigned i = 0; i < laneCount(phi.getType()); ++i)
    lanes.push_back(convertPhi(builder, phi, phi.getType()->getScalarType(),
                               [&](Value *input) { return lane(builder, input, i); }));
  return fromLanes(builder, phi.getType(), [&](unsigned i) { return lanes[i]; });
}

bool hasConstantIndex(const llvm::Instruction &instruction) {
  return llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction) &&
         llvm::isa<llvm::ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
}

bool isOdd(const llvm::Instruction &instruction) {
  if (llvm::isa<llvm::BitCastInst>(instruction) &&
      involves(instruction, [](const llvm::Type *type) { return type->isVectorTy(); }) &&
      involves(instruction, [](const llvm::Type *type) {
        return isOddInteger(type) || type->isIntOrIntVectorTy(1);
      }))
    return true;
  return involves(instruction, isOddVector);
}

bool needsLowering(const llvm::Instruction &instruction) {
  return isOdd(instruction) && !hasConstantIndex(instruction);
}

Value *lower(Builder &builder, llvm::Instruction &instruction) {
  if (llvm::isa<llvm::BitCastInst>(instruction))
    return lowerBitCast(builder, instruction.getOperand(0), instruction.getType());
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
    return lowerVectorAccess(builder, instruction);
  if (llvm::isa<llvm::ExtractElementInst>(instruction))
    return lowerExtract(builder, instruction.getOperand(0), instruction.getOperand(1));
  if (auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
    return lowerPhi(builder, *phi);
  if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst,
                 llvm::SelectInst, llvm::ShuffleVectorInst, llvm::InsertElementInst>(instruction))
    return nullptr;
  return fromLanes(builder, instruction.getType(),
                   [&](unsigned i) { return lowerLane(builder, instruction, i); });
}

Value *forwardLane(Builder &, llvm::Instruction &extract) {
  auto index = [](Value *constant) {
    return llvm::cast<llvm::ConstantInt>(constant)->getZExtValue();
  };
  std::uint64_t wanted = index(extract.getOperand(1));
  Value *vector = extract.getOperand(0);
  while (auto *insert = llvm::dyn_cast<llvm::InsertElementInst>(vector)) {
    if (index(insert->getOperand(2)) == wanted)
      return insert->getOperand(1);
    vector = insert->getOperand(0);
  }
  auto *constant = llvm::dyn_cast<llvm::Constant>(vector);
  return constant ? constant->getAggregateElement(wanted) : nullptr;
}

} // namespace

/// Variables of odd types become plain bytes; their loads and stores are rewritten afterwards.
void retypeOddVariables(llvm::Function &function) {
  auto isOddVariable = [](const llvm::Instruction &instruction) {
    const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    return variable && (isOddInteger(variable->getAllocatedType()) ||
                        isOddVector(variable->getAllocatedType()));
  };
  rewriteEach(
      function, isOddVariable, [&](llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
        auto &variable = llvm::cast<llvm::AllocaInst>(instruction);
        std::uint64_t size =
            function.getParent()->getDataLayout().getTypeAllocSize(variable.getAllocatedType());
        llvm::AllocaInst *bytes =
            builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), size));
        bytes->setAlignment(variable.getAlign());
        return builder.CreatePointerCast(bytes, variable.getType());
      });
}

void scalarizeOddVectors(llvm::Function &function) {
  if (llvm::none_of(llvm::instructions(function), isOdd))
    return;
  rewriteEach(function, needsLowering, lower);
  rewriteEach(
      function,
      [](const llvm::Instruction &instruction) {
        return llvm::isa<llvm::ExtractElementInst>(instruction) &&
               involves(instruction, isOddVector);
      },
      forwardLane);
  removeDeadInstructions(function);
}

} // namespace clc::transforms
