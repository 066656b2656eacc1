// Constants, and the instructions that only pick parts. Most of those write nothing.

#include "Backend/PTX/Write/FunctionWriter.h"

#include <llvm/IR/InlineAsm.h>

namespace clc::ptx {
namespace {

using Opcode = llvm::Instruction;

Parts slice(const Parts &parts, std::size_t start, std::size_t count) {
  return {parts.begin() + start, parts.begin() + start + count};
}

} // namespace

Parts FunctionWriter::partsOf(llvm::Value *value) {
  if (auto known = values.find(value); known != values.end())
    return known->second;
  if (std::optional<Address> symbol = symbolOf(*value))
    return {addressOfSymbol(*symbol)};
  if (auto *operation = llvm::dyn_cast<llvm::Instruction>(value))
    return write(*operation);
  if (llvm::isa<llvm::GlobalValue>(value))
    return refuse(*value, "the address of a function");

  Parts parts;
  if (llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(value)) {
    unsigned next = 0;
    while (llvm::Constant *member = llvm::cast<llvm::Constant>(value)->getAggregateElement(next++))
      parts.append(partsOf(member));
    return parts;
  }
  // What is undefined is zero, so that each use sees the same.
  llvm::APInt bits(64, 0);
  if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(value))
    bits = integer->getValue();
  else if (const auto *real = llvm::dyn_cast<llvm::ConstantFP>(value))
    bits = real->getValueAPF().bitcastToAPInt();
  for (Shape shape : shapesOf(value->getType()))
    parts.push_back(code.constant(shape, bits.getRawData()[parts.size() % bits.getNumWords()]));
  return parts;
}

Parts FunctionWriter::write(llvm::Instruction &operation) {
  llvm::Type *type = operation.getType();
  auto operand = [&](unsigned position) { return partsOf(operation.getOperand(position)); };
  switch (operation.getOpcode()) {
  case Opcode::Alloca:
    return {castPointer(&operation, StackSpace, GenericSpace)};
  case Opcode::AddrSpaceCast:
    return {castPointer(operation.getOperand(0),
                        operation.getOperand(0)->getType()->getPointerAddressSpace(),
                        type->getPointerAddressSpace())};
  case Opcode::GetElementPtr:
    return {offsetPointer(llvm::cast<llvm::GEPOperator>(operation))};
  case Opcode::Load:
  case Opcode::Store:
    return loadOrStore(operation);
  case Opcode::AtomicRMW:
  case Opcode::AtomicCmpXchg:
    return atomic(operation);
  case Opcode::Call:
    return call(llvm::cast<llvm::CallInst>(operation));
  case Opcode::Freeze:
    return operand(0);
  case Opcode::Select: {
    Part condition = operand(0).front();
    Parts first = operand(1);
    return choose(condition, first, operand(2));
  }
  case Opcode::ExtractValue:
  case Opcode::InsertValue:
    return onMember(operation);
  case Opcode::ExtractElement:
  case Opcode::InsertElement:
  case Opcode::ShuffleVector:
    return onElement(operation);
  case Opcode::ZExt:
  case Opcode::IntToPtr:
    if (type->getScalarSizeInBits() <= 64 &&
        operation.getOperand(0)->getType()->getScalarSizeInBits() <= 64)
      return {code.moved(code.extended(operand(0).front(), /*isSigned=*/false), shapesOf(type)[0])};
    [[fallthrough]];
  case Opcode::Trunc:
  case Opcode::PtrToInt:
  case Opcode::BitCast:
    return code.regroup(operand(0), shapesOf(type));
  case Opcode::ICmp:
  case Opcode::FCmp:
    return {compare(llvm::cast<llvm::CmpInst>(operation))};
  default:
    if (Opcode::isCast(operation.getOpcode()))
      return {convert(operation)};
    if (operation.getOpcode() == Opcode::FRem || type->isVoidTy())
      return refuse(operation, Opcode::getOpcodeName(operation.getOpcode()));
    return {type->isFloatingPointTy() ? onFloats(operation) : onIntegers(operation)};
  }
}

Parts FunctionWriter::choose(const Part &condition, Parts first, const Parts &second) {
  for (auto [part, other] : llvm::zip(first, second))
    if (part.kind != Register::Predicate) {
      part = code.compute(part, "selp" + part.typeName(), {part, other, condition});
    } else {
      Part unmet = code.compute(part, "not.pred", condition);
      part = code.compute(part, "or.pred",
                          {code.compute(part, "and.pred", {condition, part}),
                           code.compute(part, "and.pred", {unmet, other})});
    }
  return first;
}

Parts FunctionWriter::onMember(llvm::Instruction &operation) {
  auto *insertion = llvm::dyn_cast<llvm::InsertValueInst>(&operation);
  llvm::Type *type = operation.getOperand(0)->getType();
  std::size_t start = 0;
  for (unsigned index :
       insertion ? insertion->indices() : llvm::cast<llvm::ExtractValueInst>(operation).indices()) {
    if (type->isArrayTy())
      start += index * shapesOf(type->getArrayElementType()).size();
    else
      for (llvm::Type *earlier : type->subtypes().take_front(index))
        start += shapesOf(earlier).size();
    type = llvm::GetElementPtrInst::getTypeAtIndex(type, index);
  }
  Parts all = partsOf(operation.getOperand(0));
  if (!insertion)
    return slice(all, start, shapesOf(type).size());
  llvm::copy(partsOf(insertion->getInsertedValueOperand()), all.begin() + start);
  return all;
}

Parts FunctionWriter::onElement(llvm::Instruction &operation) {
  Parts all = partsOf(operation.getOperand(0));
  unsigned lanes = laneCount(operation.getOperand(0)->getType());
  std::size_t size = all.size() / lanes;
  auto laneAt = [&](std::size_t lane) { return slice(all, lane * size, size); };
  Parts result;
  if (const auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&operation)) {
    all.append(partsOf(operation.getOperand(1)));
    for (int lane : shuffle->getShuffleMask())
      result.append(laneAt(std::max(lane, 0)));
    return result;
  }

  bool inserts = operation.getOpcode() == Opcode::InsertElement;
  Parts inserted = inserts ? partsOf(operation.getOperand(1)) : Parts();
  Part index = code.moved(
      code.extended(partOf(operation.getOperand(inserts ? 2 : 1)), /*isSigned=*/false), wordShape);
  if (index.literal) {
    std::size_t lane = *index.literal % lanes;
    llvm::copy(inserted, all.begin() + lane * size);
    return inserts ? all : laneAt(lane);
  }
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Part isChosen = code.compute(predicateShape, "setp.eq.s32", {index, code.number(lane)});
    if (inserts)
      result.append(choose(isChosen, inserted, laneAt(lane)));
    else
      result = lane ? choose(isChosen, laneAt(lane), result) : laneAt(lane);
  }
  return result;
}

Parts FunctionWriter::refuse(const llvm::Value &operation, const llvm::Twine &problem) {
  function.getContext().emitError(problem + " can't be compiled to PTX");
  return code.regroup({}, shapesOf(operation.getType()));
}

} // namespace clc::ptx
