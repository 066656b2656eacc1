// Atomics, fences and barriers. An ordered instruction is a relaxed one between fences.

#include "Backend/Lift/Reader.h"

namespace clc::lift {
namespace {

using enum spv::Op;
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
spirv::Word semanticsOf(const Reader &reader, Id semantics) {
  return reader.index.constantValue(semantics).value_or(~0U);
}

spv::Scope scopeOf(const Reader &reader, Id scope) {
  return static_cast<spv::Scope>(reader.index.constantValue(scope).value_or(0));
}

llvm::Value *update(Reader &reader, Update kind, llvm::Value *pointer, llvm::Value *operand) {
  if (llvm::Value *old = reader.target.updateAtomically(reader, kind, pointer, operand))
    return old;
  Builder &builder = reader.builder;
  llvm::Type *type = operand->getType();
  if (kind == Update::Xchg)
    operand = builder.CreateBitCast(operand, builder.getIntNTy(type->getScalarSizeInBits()));
  return builder.CreateBitCast(builder.CreateAtomicRMW(kind, pointer, operand, {}, relaxed), type);
}

template <typename Access>
llvm::Value *atomic(const Reader &reader, Access *access) {
  if (reader.target.hasAtomicLoadsAndStores())
    access->setAtomic(relaxed);
  return access;
}

llvm::Value *readRelaxed(Reader &reader, const Instruction &instruction) {
  Builder &builder = reader.builder;
  Values values = reader.operands(instruction);
  llvm::Value *pointer = values[0];
  llvm::Type *type = reader.pointee(instruction.operand(0));
  switch (instruction.opcode) {
  case OpAtomicLoad:
    return atomic(reader, builder.CreateLoad(type, pointer, /*isVolatile=*/true));
  case OpAtomicStore:
    return atomic(reader, builder.CreateStore(values[3], pointer, /*isVolatile=*/true));
  case OpAtomicFlagClear:
    return atomic(reader, builder.CreateStore(builder.getInt32(0), pointer, /*isVolatile=*/true));
  case OpAtomicCompareExchange:
  case OpAtomicCompareExchangeWeak:
    return builder.CreateExtractValue(
        builder.CreateAtomicCmpXchg(pointer, values[5], values[4], {}, relaxed, relaxed), 0);
  default:
    Update kind =
        llvm::find_if(updates, [&](auto row) { return row.first == instruction.opcode; })->second;
    llvm::Value *old = update(reader, kind, pointer,
                              values.size() > 3 ? values[3] : llvm::ConstantInt::get(type, 1));
    return instruction.opcode == OpAtomicFlagTestAndSet ? builder.CreateIsNotNull(old) : old;
  }
}

} // namespace

llvm::Value *readAtomic(Reader &reader, const Instruction &instruction) {
  auto scope = [&](std::size_t position) { return scopeOf(reader, instruction.operand(position)); };
  if (instruction.opcode == OpControlBarrier)
    return reader.target.barrier(reader, scope(0), scope(1),
                                 semanticsOf(reader, instruction.operand(2)));
  if (instruction.opcode == OpMemoryBarrier)
    return reader.target.fence(reader, scope(0), semanticsOf(reader, instruction.operand(1)));
  if (!spirv::isAtomic(instruction.opcode))
    return nullptr;

  auto fenceIf = [&](Semantics side) {
    Semantics orders = side | Semantics::AcquireRelease | Semantics::SequentiallyConsistent;
    if (semanticsOf(reader, instruction.operand(2)) & static_cast<spirv::Word>(orders))
      reader.target.fence(reader, scope(1), ~0U);
  };
  fenceIf(Semantics::Release);
  llvm::Value *result = readRelaxed(reader, instruction);
  fenceIf(Semantics::Acquire);
  return result;
}

} // namespace clc::lift
