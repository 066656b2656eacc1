// Atomics, fences and barriers. Maxwell has no memory orders, so an ordered instruction is a
// relaxed one between fences.

#include "Backend/PTX/Read/Reader.h"

namespace clc::ptx {
namespace {

using enum spv::Op;
using Builder = llvm::IRBuilder<>;
using Update = llvm::AtomicRMWInst::BinOp;
using Semantics = spv::MemorySemanticsMask;

constexpr auto relaxed = llvm::AtomicOrdering::Monotonic;

constexpr std::pair<spv::Op, Update> updates[] = {
    {OpAtomicExchange, Update::Xchg},  {OpAtomicIAdd, Update::Add},
    {OpAtomicISub, Update::Sub},       {OpAtomicIIncrement, Update::Add},
    {OpAtomicIDecrement, Update::Sub}, {OpAtomicSMin, Update::Min},
    {OpAtomicUMin, Update::UMin},      {OpAtomicSMax, Update::Max},
    {OpAtomicUMax, Update::UMax},      {OpAtomicAnd, Update::And},
    {OpAtomicOr, Update::Or},          {OpAtomicXor, Update::Xor},
    {OpAtomicFAddEXT, Update::FAdd},   {OpAtomicFMinEXT, Update::FMin},
    {OpAtomicFMaxEXT, Update::FMax},   {OpAtomicFlagTestAndSet, Update::Xchg}};

/// Semantics that are no constant may be any.
bool mayHave(const Reader &reader, Id semantics, Semantics bits) {
  return reader.index.constantValue(semantics).value_or(~0U) & static_cast<spirv::Word>(bits);
}

llvm::Value *fence(Reader &reader, Id scope) {
  auto reach = static_cast<spv::Scope>(reader.index.constantValue(scope).value_or(0));
  const char *name = reach == spv::Scope::CrossDevice ? "systemFence"
                     : reach == spv::Scope::Device    ? "deviceFence"
                                                      : "groupFence";
  return callLibrary(reader.builder, name, reader.builder.getVoidTy());
}

llvm::Value *update(Builder &builder, Update kind, llvm::Value *pointer, llvm::Value *operand) {
  llvm::Type *type = operand->getType();
  if (type->isHalfTy() || (type->isFloatTy() && kind == Update::FAdd)) {
    const char *name = type->isFloatTy()      ? "addFloat"
                       : kind == Update::Xchg ? "exchangeHalf"
                       : kind == Update::FAdd ? "addHalf"
                       : kind == Update::FMin ? "lowerHalf"
                                              : "raiseHalf";
    return callLibrary(
        builder, name, type,
        {builder.CreatePointerBitCastOrAddrSpaceCast(pointer, builder.getPtrTy()), operand});
  }
  if (kind == Update::Xchg)
    operand = builder.CreateBitCast(operand, builder.getIntNTy(type->getScalarSizeInBits()));
  return builder.CreateBitCast(builder.CreateAtomicRMW(kind, pointer, operand, {}, relaxed), type);
}

llvm::Value *readRelaxed(Reader &reader, const Instruction &instruction) {
  Builder &builder = reader.builder;
  Values values = reader.operands(instruction);
  llvm::Value *pointer = values[0];
  llvm::Type *type = reader.pointee(instruction.operand(0));
  switch (instruction.opcode) {
  case OpAtomicLoad:
    return builder.CreateLoad(type, pointer, /*isVolatile=*/true);
  case OpAtomicStore:
    return builder.CreateStore(values[3], pointer, /*isVolatile=*/true);
  case OpAtomicFlagClear:
    return builder.CreateStore(builder.getInt32(0), pointer, /*isVolatile=*/true);
  case OpAtomicCompareExchange:
  case OpAtomicCompareExchangeWeak:
    return builder.CreateExtractValue(
        builder.CreateAtomicCmpXchg(pointer, values[5], values[4], {}, relaxed, relaxed), 0);
  default:
    Update kind =
        llvm::find_if(updates, [&](auto row) { return row.first == instruction.opcode; })->second;
    llvm::Value *old = update(builder, kind, pointer,
                              values.size() > 3 ? values[3] : llvm::ConstantInt::get(type, 1));
    return instruction.opcode == OpAtomicFlagTestAndSet ? builder.CreateIsNotNull(old) : old;
  }
}

llvm::Value *readBarrier(Reader &reader, const Instruction &instruction) {
  auto scopeAt = [&](std::size_t position) {
    return static_cast<spv::Scope>(
        reader.index.constantValue(instruction.operand(position)).value_or(0));
  };
  bool isOfWarp = scopeAt(0) == spv::Scope::Subgroup;
  // A barrier orders memory for those who meet at it.
  if (scopeAt(1) < scopeAt(0) && mayHave(reader, instruction.operand(2),
                                         Semantics::CrossWorkgroupMemory | Semantics::ImageMemory))
    fence(reader, instruction.operand(1));
  return callLibrary(reader.builder, isOfWarp ? "warpBarrier" : "barrier",
                     reader.builder.getVoidTy());
}

} // namespace

llvm::Value *readAtomic(Reader &reader, const Instruction &instruction) {
  if (instruction.opcode == OpControlBarrier)
    return readBarrier(reader, instruction);
  if (instruction.opcode == OpMemoryBarrier)
    return fence(reader, instruction.operand(0));
  if (!spirv::isAtomic(instruction.opcode))
    return nullptr;

  auto isOrdered = [&](Semantics side) {
    return mayHave(reader, instruction.operand(2),
                   side | Semantics::AcquireRelease | Semantics::SequentiallyConsistent);
  };
  if (isOrdered(Semantics::Release))
    fence(reader, instruction.operand(1));
  llvm::Value *result = readRelaxed(reader, instruction);
  if (isOrdered(Semantics::Acquire))
    fence(reader, instruction.operand(1));
  return result;
}

} // namespace clc::ptx
