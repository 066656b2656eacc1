// Instructions that move values: to and from memory, and into and out of composites.

#include "Backend/Lift/Reader.h"

namespace clc::lift {
namespace {

using enum spv::Op;

struct Access {
  bool isVolatile;
  llvm::MaybeAlign alignment;
  std::size_t end; ///< The position after its operands.
};

Access accessAt(const Instruction &instruction, std::size_t position) {
  auto has = [&](spv::MemoryAccessMask bit) {
    return (instruction.operand(position) & static_cast<spirv::Word>(bit)) != 0;
  };
  bool isAligned = has(spv::MemoryAccessMask::Aligned);
  spirv::Word alignment = isAligned ? instruction.operand(position + 1) : 0;
  return {has(spv::MemoryAccessMask::Volatile),
          llvm::MaybeAlign(llvm::isPowerOf2_32(alignment) ? alignment : 0),
          position + 1 + isAligned};
}

llvm::Value *readVariable(Reader &reader, const Instruction &instruction) {
  llvm::AllocaInst *variable = reader.addVariable(reader.pointee(instruction.result));
  if (const Instruction *given =
          reader.index.decoration(instruction.result, spv::Decoration::Alignment);
      given && llvm::isPowerOf2_32(given->operand(2)))
    variable->setAlignment(std::max(variable->getAlign(), llvm::Align(given->operand(2))));
  if (instruction.operands.size() > 1)
    reader.builder.CreateStore(reader.operand(instruction, 1), variable);
  return variable;
}

llvm::Value *readCopy(Reader &reader, const Instruction &instruction) {
  bool isSized = instruction.opcode == OpCopyMemorySized;
  llvm::Value *size = isSized ? reader.operand(instruction, 2)
                              : reader.builder.getInt64(reader.layout().getTypeAllocSize(
                                    reader.pointee(instruction.operand(0))));
  Access to = accessAt(instruction, isSized ? 3 : 2);
  Access from = to.end < instruction.operands.size() ? accessAt(instruction, to.end) : to;
  llvm::Value *source = reader.operand(instruction, 1);
  // The translator fills memory from an array of bytes, which it does not align.
  if (auto *bytes = llvm::dyn_cast<llvm::GlobalVariable>(source))
    bytes->setAlignment(std::max(bytes->getAlign().valueOrOne(), from.alignment.valueOrOne()));
  return reader.builder.CreateMemCpy(reader.operand(instruction, 0), to.alignment, source,
                                     from.alignment, size, to.isVolatile || from.isVolatile);
}

llvm::Value *readAccessChain(Reader &reader, const Instruction &instruction) {
  spv::Op opcode = instruction.opcode;
  Values indices = reader.operands(instruction, 1);
  if (opcode == OpAccessChain || opcode == OpInBoundsAccessChain)
    indices.insert(indices.begin(), reader.builder.getInt32(0));
  llvm::Type *pointee = reader.pointee(instruction.operand(0));
  if (pointee->isVoidTy())
    pointee = reader.builder.getInt8Ty();
  // LLVM picks a member only with 32 bits.
  llvm::Type *reached = pointee;
  for (llvm::Value *&index : llvm::drop_begin(indices)) {
    if (reached->isStructTy())
      index = reader.builder.CreateZExtOrTrunc(index, reader.builder.getInt32Ty());
    reached = llvm::GetElementPtrInst::getTypeAtIndex(reached, index);
  }
  llvm::Value *base = reader.operand(instruction, 0);
  return opcode == OpInBoundsAccessChain || opcode == OpInBoundsPtrAccessChain
             ? reader.builder.CreateInBoundsGEP(pointee, base, indices)
             : reader.builder.CreateGEP(pointee, base, indices);
}

llvm::Value *readLifetime(Reader &reader, const Instruction &instruction) {
  llvm::Value *variable = reader.operand(instruction, 0)->stripPointerCasts();
  if (!llvm::isa<llvm::AllocaInst>(variable))
    return reader.nothing();
  return instruction.opcode == OpLifetimeStart ? reader.builder.CreateLifetimeStart(variable)
                                               : reader.builder.CreateLifetimeEnd(variable);
}

llvm::Value *extract(llvm::IRBuilder<> &builder, llvm::Value *whole, unsigned index) {
  return whole->getType()->isVectorTy() ? builder.CreateExtractElement(whole, index)
                                        : builder.CreateExtractValue(whole, index);
}

llvm::Value *insert(llvm::IRBuilder<> &builder, llvm::Value *whole, llvm::Value *part,
                    std::span<const spirv::Operand> path) {
  if (path.empty())
    return part;
  unsigned index = path.front().word;
  if (path.size() > 1)
    part = insert(builder, extract(builder, whole, index), part, path.subspan(1));
  return whole->getType()->isVectorTy() ? builder.CreateInsertElement(whole, part, index)
                                        : builder.CreateInsertValue(whole, part, index);
}

/// The two vectors may differ in length, which LLVM's instruction does not allow.
llvm::Value *readShuffle(Reader &reader, const Instruction &instruction) {
  llvm::Value *first = reader.operand(instruction, 0);
  llvm::Value *second = reader.operand(instruction, 1);
  unsigned split = laneCount(first->getType());
  return reader.mapLanes(reader.type(instruction.type), {}, [&](Values &, unsigned lane) {
    spirv::Word chosen = instruction.operand(2 + lane);
    if (chosen == ~spirv::Word(0))
      return static_cast<llvm::Value *>(
          llvm::Constant::getNullValue(first->getType()->getScalarType()));
    return chosen < split ? extract(reader.builder, first, chosen)
                          : extract(reader.builder, second, chosen - split);
  });
}

} // namespace

llvm::Value *readMemory(Reader &reader, const Instruction &instruction) {
  llvm::IRBuilder<> &builder = reader.builder;
  auto operand = [&](std::size_t position) { return reader.operand(instruction, position); };
  switch (instruction.opcode) {
  case OpVariable:
    return readVariable(reader, instruction);
  case OpLoad: {
    Access access = accessAt(instruction, 1);
    return builder.CreateAlignedLoad(reader.type(instruction.type), operand(0), access.alignment,
                                     access.isVolatile);
  }
  case OpStore: {
    Access access = accessAt(instruction, 2);
    llvm::Value *pointer = operand(0);
    return builder.CreateAlignedStore(operand(1), pointer, access.alignment, access.isVolatile);
  }
  case OpCopyMemory:
  case OpCopyMemorySized:
    return readCopy(reader, instruction);
  case OpAccessChain:
  case OpInBoundsAccessChain:
  case OpPtrAccessChain:
  case OpInBoundsPtrAccessChain:
    return readAccessChain(reader, instruction);
  case OpPtrDiff: {
    Values ends = reader.operands(instruction);
    return builder.CreateSExtOrTrunc(
        builder.CreatePtrDiff(reader.pointee(instruction.operand(0)), ends[0], ends[1]),
        reader.type(instruction.type));
  }
  case OpSizeOf:
    return llvm::ConstantInt::get(
        reader.type(instruction.type),
        reader.layout().getTypeAllocSize(reader.pointee(instruction.operand(0))));
  case OpLifetimeStart:
  case OpLifetimeStop:
    return readLifetime(reader, instruction);
  case OpUndef:
    return llvm::Constant::getNullValue(reader.type(instruction.type));
  case OpCopyObject:
  case OpCopyLogical:
  case OpExpectKHR:
    return operand(0);
  case OpCompositeConstruct:
  case OpSampledImage:
    return reader.compose(reader.type(instruction.type), reader.operands(instruction));
  case OpCompositeExtract: {
    llvm::Value *part = operand(0);
    for (const spirv::Operand &index : llvm::drop_begin(instruction.operands))
      part = extract(builder, part, index.word);
    return part;
  }
  case OpCompositeInsert: {
    Values values = reader.operands(instruction);
    return insert(builder, values[1], values[0], std::span(instruction.operands).subspan(2));
  }
  case OpVectorExtractDynamic: {
    Values values = reader.operands(instruction);
    return builder.CreateExtractElement(values[0], values[1]);
  }
  case OpVectorInsertDynamic: {
    Values values = reader.operands(instruction);
    return builder.CreateInsertElement(values[0], values[1], values[2]);
  }
  case OpVectorShuffle:
    return readShuffle(reader, instruction);
  default:
    return nullptr;
  }
}

} // namespace clc::lift
