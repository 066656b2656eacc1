#include "Transforms/Bounds/Origins.h"

#include "Transforms/Rewrite.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace clc::transforms {
namespace {

/// The pointers that an integer is computed from, as when an address is rounded. A difference of
/// two addresses has none.
llvm::SmallVector<llvm::Value *, 2> pointersIn(llvm::Value *integer, unsigned depth = 0) {
  constexpr unsigned deepest = 6;
  auto *operation = llvm::dyn_cast<llvm::Operator>(integer);
  unsigned opcode = operation && depth < deepest ? operation->getOpcode() : 0;
  if (opcode == llvm::Instruction::PtrToInt)
    return {operation->getOperand(0)};
  if (opcode != llvm::Instruction::Add && opcode != llvm::Instruction::Sub &&
      opcode != llvm::Instruction::And && opcode != llvm::Instruction::Or)
    return {};
  auto found = pointersIn(operation->getOperand(0), depth + 1);
  auto others = pointersIn(operation->getOperand(1), depth + 1);
  bool isPart =
      opcode == llvm::Instruction::And && llvm::any_of(operation->operands(), [](auto &use) {
        auto *mask = llvm::dyn_cast<llvm::ConstantInt>(use.get());
        return mask && !mask->isNegative();
      });
  if (isPart || (opcode == llvm::Instruction::Sub && !others.empty()))
    return {};
  found.append(others);
  return found;
}

/// The pointers whose object this one shares.
llvm::SmallVector<llvm::Value *, 2> parentsOf(llvm::Value *pointer) {
  auto *operation = llvm::dyn_cast<llvm::Operator>(pointer);
  switch (operation ? operation->getOpcode() : 0) {
  case llvm::Instruction::GetElementPtr:
  case llvm::Instruction::BitCast:
  case llvm::Instruction::AddrSpaceCast:
    return {operation->getOperand(0)};
  case llvm::Instruction::Select:
    return {operation->getOperand(1), operation->getOperand(2)};
  case llvm::Instruction::PHI:
    return {operation->value_op_begin(), operation->value_op_end()};
  case llvm::Instruction::IntToPtr:
    if (auto found = pointersIn(operation->getOperand(0));
        found.size() == 1 && llvm::isa<llvm::Instruction>(pointer))
      return found;
    return {};
  case llvm::Instruction::Call:
    if (castsAddressSpace(*llvm::cast<llvm::CallInst>(pointer)))
      return {operation->getOperand(0)};
    return {};
  default:
    return {};
  }
}

/// Null unless it is a variable whose size this file knows.
llvm::Type *typeOfObject(const llvm::Value *object) {
  if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(object))
    return variable->isArrayAllocation() ? nullptr : variable->getAllocatedType();
  if (const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(object))
    return variable->isDeclaration() ? nullptr : variable->getValueType();
  const auto *argument = llvm::dyn_cast<llvm::Argument>(object);
  return argument ? argument->getParamByValType() : nullptr;
}

llvm::Value *addOffsetOf(llvm::IRBuilder<> &builder, const llvm::DataLayout &layout,
                         llvm::GEPOperator &element, llvm::Value *offset) {
  for (auto step = llvm::gep_type_begin(element); step != llvm::gep_type_end(element); ++step) {
    llvm::Value *bytes = builder.CreateSExtOrTrunc(step.getOperand(), builder.getInt64Ty());
    if (llvm::StructType *record = step.getStructTypeOrNull())
      bytes = builder.getInt64(layout.getStructLayout(record)->getElementOffset(
          llvm::cast<llvm::ConstantInt>(bytes)->getZExtValue()));
    else
      bytes = builder.CreateMul(bytes,
                                builder.getInt64(layout.getTypeAllocSize(step.getIndexedType())));
    offset = builder.CreateAdd(offset, bytes);
  }
  return offset;
}

} // namespace

bool castsAddressSpace(const llvm::CallInst &call) {
  const llvm::Function *callee = call.getCalledFunction();
  return callee && callee->isDeclaration() &&
         std::string_view(callee->getName()).starts_with("__to_");
}

llvm::StringRef sourceNameOf(const llvm::Value &object) {
  llvm::StringRef name = object.getName();
  if (!llvm::isa<llvm::GlobalValue>(object))
    return name.split('.').first; // The inliner adds ".i".
  // A function's own is "FUNCTION.NAME", perhaps with a number after it.
  auto [start, last] = name.rsplit('.');
  if (!last.empty() && llvm::isDigit(last[0]))
    name = start;
  return name.substr(name.rfind('.') + 1);
}

Origins::Origins(llvm::Function &kernel, Reporter &reporter, llvm::ArrayRef<llvm::Value *> pointers)
    : kernel(kernel), reporter(reporter) {
  llvm::DenseMap<llvm::Value *, llvm::SmallVector<llvm::Value *, 2>> children;
  llvm::SetVector<llvm::Value *> all(pointers.begin(), pointers.end());
  llvm::SmallVector<llvm::Value *> pending;
  for (std::size_t next = 0; next < all.size(); ++next) {
    llvm::Value *pointer = all[next];
    auto parents = parentsOf(pointer);
    if (parents.empty() && !typeOfObject(pointer) &&
        !llvm::isa<llvm::Argument, llvm::ConstantPointerNull, llvm::UndefValue>(pointer))
      pending.push_back(pointer);
    for (llvm::Value *parent : parents) {
      children[parent].push_back(pointer);
      all.insert(parent);
    }
  }
  while (!pending.empty())
    if (llvm::Value *pointer = pending.pop_back_val(); unknown.insert(pointer).second)
      pending.append(children.lookup(pointer));
}

Position Origins::positionOf(llvm::Value *pointer) {
  if (auto found = positions.find(pointer); found != positions.end())
    return found->second;
  Position position = compute(pointer);
  return positions[pointer] = position;
}

Position Origins::compute(llvm::Value *pointer) {
  if (auto *phi = llvm::dyn_cast<llvm::PHINode>(pointer))
    return joinAt(*phi);
  auto parents = parentsOf(pointer);
  if (parents.empty())
    return startOf(pointer);

  llvm::IRBuilder<> builder(kernel.getContext()); // For a constant, it only folds.
  if (auto *instruction = llvm::dyn_cast<llvm::Instruction>(pointer))
    builder.SetInsertPoint(instruction);
  auto *operation = llvm::cast<llvm::Operator>(pointer);
  Position position = positionOf(parents[0]);
  if (auto *element = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
    position.offset =
        addOffsetOf(builder, kernel.getParent()->getDataLayout(), *element, position.offset);
  } else if (operation->getOpcode() == llvm::Instruction::IntToPtr) {
    llvm::Value *address = operation->getOperand(0);
    llvm::Value *distance =
        builder.CreateSub(address, builder.CreatePtrToInt(parents[0], address->getType()));
    position.offset =
        builder.CreateAdd(position.offset, builder.CreateSExt(distance, builder.getInt64Ty()));
  } else if (operation->getOpcode() == llvm::Instruction::Select) {
    Position other = positionOf(parents[1]);
    for (auto part : {&Position::offset, &Position::size, &Position::object})
      position.*part = builder.CreateSelect(operation->getOperand(0), position.*part, other.*part);
  }
  return position;
}

Position Origins::joinAt(llvm::PHINode &phi) {
  llvm::IRBuilder<> builder(&phi);
  unsigned count = phi.getNumIncomingValues();
  Position joined = {builder.CreatePHI(builder.getInt64Ty(), count),
                     builder.CreatePHI(builder.getInt64Ty(), count),
                     builder.CreatePHI(builder.getInt32Ty(), count)};
  positions[&phi] = joined; // A loop leads back here.
  for (unsigned i = 0; i < count; ++i) {
    Position incoming = positionOf(phi.getIncomingValue(i));
    for (auto part : {&Position::offset, &Position::size, &Position::object})
      llvm::cast<llvm::PHINode>(joined.*part)->addIncoming(incoming.*part, phi.getIncomingBlock(i));
  }
  return joined;
}

Position Origins::startOf(llvm::Value *object) {
  llvm::IRBuilder<> builder(startOfCode(kernel));
  if (llvm::Type *type = typeOfObject(object))
    return {builder.getInt64(0),
            builder.getInt64(kernel.getParent()->getDataLayout().getTypeAllocSize(type)),
            reporter.text(sourceNameOf(*object))};
  if (auto *argument = llvm::dyn_cast<llvm::Argument>(object)) {
    std::size_t extent = sizeof(bounds::Header) + argument->getArgNo() * sizeof(bounds::Extent);
    auto load = [&](std::size_t member) {
      llvm::Type *word = builder.getInt64Ty();
      return builder.CreateLoad(word, stateField(builder, stateOf(kernel), word, extent + member));
    };
    return {load(offsetof(bounds::Extent, offset)), load(offsetof(bounds::Extent, size)),
            reporter.text(sourceNameOf(*object))};
  }
  bounds::Extent extent =
      llvm::isa<llvm::ConstantPointerNull>(object) ? bounds::Extent{0, 0} : bounds::Extent();
  return {builder.getInt64(extent.offset), builder.getInt64(extent.size), reporter.text("NULL")};
}

} // namespace clc::transforms
