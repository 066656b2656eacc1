// Addresses, accesses and the stack.

#include "Backend/PTX/Write/FunctionWriter.h"

#include <fmt/core.h>
#include <llvm/Analysis/StackLifetime.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>

namespace clc::ptx {
namespace {

using Update = llvm::AtomicRMWInst;

constexpr std::uint64_t widestAccess = 16;
constexpr const char *stackName = "__clc_stack";

/// Up to the letter of the type.
constexpr std::pair<Update::BinOp, const char *> updates[] = {
    {Update::Xchg, ".exch.b"}, {Update::Add, ".add.u"}, {Update::Sub, ".add.u"},
    {Update::And, ".and.b"},   {Update::Or, ".or.b"},   {Update::Xor, ".xor.b"},
    {Update::Min, ".min.s"},   {Update::Max, ".max.s"}, {Update::UMin, ".min.u"},
    {Update::UMax, ".max.u"},  {Update::FAdd, ".add.f"}};

/// Such memory may be read through the cache for textures.
bool isNeverWritten(const llvm::Value *pointer) {
  llvm::SmallVector<const llvm::Value *> objects;
  llvm::getUnderlyingObjects(pointer, objects);
  return llvm::all_of(objects, [](const llvm::Value *object) {
    if (const auto *argument = llvm::dyn_cast<llvm::Argument>(object))
      return isKernel(*argument->getParent()) && argument->onlyReadsMemory() &&
             argument->hasNoAliasAttr();
    const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
    return variable && variable->isConstant();
  });
}

bool mayBeNull(const llvm::Value *pointer) {
  const llvm::Value *object = llvm::getUnderlyingObject(pointer);
  const auto *argument = llvm::dyn_cast<llvm::Argument>(object);
  return !llvm::isa<llvm::GlobalVariable, llvm::AllocaInst>(object) &&
         !(argument && isKernel(*argument->getParent()));
}

/// What one operand of an access holds: a lane, several narrow ones, or an aligned piece of one.
Shape unitOf(llvm::Type *type, std::uint64_t size, llvm::Align alignment) {
  Shapes lane = shapesOf(type->getScalarType());
  unsigned bits = lane[0].bits;
  std::uint64_t aligned = llvm::MinAlign(size, alignment.value());
  if (lane.size() > 1 || bits < 8 || !llvm::isPowerOf2_32(bits) || bits > 8 * aligned)
    return Shape::integer(8 * std::min<std::uint64_t>(aligned, 8));
  return bits < 32 && aligned >= 4 ? wordShape : lane[0];
}

} // namespace

llvm::StringRef spaceName(unsigned space) {
  return space == GlobalSpace      ? ".global"
         : space == SharedSpace    ? ".shared"
         : space == ConstSpace     ? ".const"
         : space == StackSpace     ? ".local"
         : space == ParameterSpace ? ".param"
                                   : "";
}

/// Variables that never live at once, such as those of two inlined calls, share a slot. All slots
/// are in one array, or the assembler would make chains of selects of the small ones.
std::string FunctionWriter::declareStack() {
  llvm::SmallVector<const llvm::AllocaInst *> variables;
  for (const llvm::Instruction &instruction : llvm::instructions(function))
    if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      variables.push_back(variable);
  if (variables.empty())
    return "";
  auto sizeOf = [&](const llvm::AllocaInst *variable) -> std::uint64_t {
    return *variable->getAllocationSizeInBits(layout) / 8;
  };
  llvm::stable_sort(variables,
                    [&](auto *left, auto *right) { return sizeOf(left) > sizeOf(right); });
  llvm::StackLifetime lifetimes(function, variables, llvm::StackLifetime::LivenessType::May);
  lifetimes.run();

  struct Slot {
    llvm::StackLifetime::LiveRange taken;
    std::uint64_t size;
    llvm::Align alignment;
    llvm::SmallVector<const llvm::AllocaInst *, 1> variables;
  };
  std::vector<Slot> slots;
  for (const llvm::AllocaInst *variable : variables) {
    const llvm::StackLifetime::LiveRange &range = lifetimes.getLiveRange(variable);
    auto slot = llvm::find_if(slots, [&](const Slot &each) { return !each.taken.overlaps(range); });
    if (slot == slots.end())
      slot = slots.insert(slot, {range, std::max<std::uint64_t>(sizeOf(variable), 1), {}});
    slot->taken.join(range);
    slot->alignment = std::max(slot->alignment, variable->getAlign());
    slot->variables.push_back(variable);
  }
  llvm::stable_sort(
      slots, [](const Slot &left, const Slot &right) { return left.alignment > right.alignment; });
  std::uint64_t end = 0;
  for (const Slot &slot : slots) {
    end = llvm::alignTo(end, slot.alignment) + slot.size;
    for (const llvm::AllocaInst *variable : slot.variables)
      stackOffsets[variable] = end - slot.size;
  }
  return fmt::format("\t.local .align {} .b8 {}[{}];\n", slots[0].alignment.value(), stackName,
                     end);
}

std::optional<FunctionWriter::Address> FunctionWriter::symbolOf(const llvm::Value &pointer) const {
  if (llvm::isa<llvm::GlobalVariable>(pointer))
    return Address{pointer.getName().str()};
  const auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(&pointer);
  if (cast && cast->getDestAddressSpace() == ParameterSpace)
    return Address{parameterName(*llvm::cast<llvm::Argument>(cast->getPointerOperand()))};
  if (cast && cast->getDestAddressSpace() == StackSpace &&
      stackOffsets.count(cast->getPointerOperand()))
    return Address{stackName, stackOffsets.lookup(cast->getPointerOperand())};
  return std::nullopt;
}

Part FunctionWriter::plus(const Part &address, std::uint64_t offset) {
  return offset ? code.compute(longShape, "add.s64", {address, code.constant(longShape, offset)})
                : address;
}

Part FunctionWriter::addressOfSymbol(const Address &symbol) {
  return plus(code.compute(longShape, "mov.u64", Part{longShape, symbol.base}), symbol.offset);
}

bool FunctionWriter::isComputedAtUse(const llvm::Value &value) const {
  if (const auto *pointer = llvm::dyn_cast<llvm::GEPOperator>(&value))
    return pointer->hasAllConstantIndices();
  return llvm::isa<llvm::AllocaInst>(value) || symbolOf(value);
}

Part FunctionWriter::offsetPointer(llvm::GEPOperator &pointer) {
  Part sum = partOf(pointer.getPointerOperand());
  std::uint64_t known = 0;
  for (auto step = llvm::gep_type_begin(pointer); step != llvm::gep_type_end(pointer); ++step) {
    llvm::Value *index = step.getOperand();
    const auto *constant = llvm::dyn_cast<llvm::ConstantInt>(index);
    if (llvm::StructType *record = step.getStructTypeOrNull()) {
      known += layout.getStructLayout(record)->getElementOffset(constant->getZExtValue());
      continue;
    }
    std::uint64_t stride = layout.getTypeAllocSize(step.getIndexedType());
    if (constant) {
      known += stride * constant->getSExtValue();
      continue;
    }
    Part offset = stride == 1 ? partOf(index)
                              : multiply(index, llvm::ConstantInt::get(index->getType(), stride));
    sum = code.compute(longShape, "add.s64", {sum, offset});
  }
  return plus(sum, known);
}

Part FunctionWriter::castPointer(llvm::Value *pointer, unsigned from, unsigned to) {
  Part address = from == StackSpace && stackOffsets.count(pointer)
                     ? addressOfSymbol({stackName, stackOffsets[pointer]})
                     : partOf(pointer);
  // The optimiser makes a cast between two named spaces only on a path that is never taken.
  if (address.literal == 0 || (from != GenericSpace && to != GenericSpace))
    return address;
  address = code.inRegister(address);
  unsigned named = to == GenericSpace ? from : to;
  Part cast = code.compute(
      longShape, (to == GenericSpace ? "cvta" : "cvta.to") + spaceName(named) + ".u64", address);
  if (named == GlobalSpace || !mayBeNull(pointer))
    return cast;
  // cvta would move a null pointer to the start of its space's window.
  Part isNull = code.compute(predicateShape, "setp.eq.s64", {address, code.constant(longShape, 0)});
  return choose(isNull, {address}, {cast}).front();
}

FunctionWriter::Address FunctionWriter::addressOf(llvm::Value *pointer) {
  std::int64_t offset = 0;
  while (auto *step = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
    llvm::APInt sum(64, offset, /*isSigned=*/true);
    if (!step->accumulateConstantOffset(layout, sum) || !sum.isSignedIntN(31))
      break;
    offset = sum.getSExtValue();
    pointer = step->getPointerOperand();
  }
  if (std::optional<Address> symbol = symbolOf(*pointer); symbol && offset >= 0)
    return {symbol->base, symbol->offset + offset};
  return {code.inRegister(partOf(pointer)).text, offset};
}

Parts FunctionWriter::access(const llvm::Twine &opcode, const Address &address, llvm::Type *type,
                             llvm::Align alignment, const Parts &stored, bool isSigned) {
  std::uint64_t size = layout.getTypeStoreSize(type);
  Shape unit = unitOf(type, size, alignment);
  std::uint64_t unitSize = unit.bits / 8;
  std::string unitType = unit == Shape::integer(unit.bits)
                             ? (isSigned ? ".s" : ".u") + std::to_string(unit.bits)
                             : unit.typeName().str();
  Parts units = stored.empty() ? Parts() : code.regroup(stored, Shapes(size / unitSize, unit));
  for (std::uint64_t done = 0, count = 0; done < size; done += count * unitSize) {
    std::uint64_t room =
        std::min({size - done, llvm::MinAlign(done, alignment.value()), widestAccess});
    count = room >= 4 * unitSize ? 4 : room >= 2 * unitSize ? 2 : 1;
    std::string list;
    for (std::uint64_t i = 0; i < count; ++i) {
      if (stored.empty())
        units.emplace_back(code.fresh(unit)).above = isSigned ? Above::Sign : Above::Zeros;
      list += (i ? ", " : "") + code.inRegister(units[done / unitSize + i]).text;
    }
    if (count > 1)
      list = "{" + list + "}";
    std::int64_t offset = address.offset + done;
    std::string place = "[" + address.base + (offset ? "+" + std::to_string(offset) : "") + "]";
    code.line(opcode +
              (count == 4   ? ".v4"
               : count == 2 ? ".v2"
                            : "") +
              unitType + " " + (stored.empty() ? list : place) + ", " +
              (stored.empty() ? place : list) + ";");
  }
  return stored.empty() ? code.regroup(units, shapesOf(type)) : Parts();
}

Parts FunctionWriter::loadOrStore(llvm::Instruction &instruction) {
  llvm::Value *pointer = llvm::getLoadStorePointerOperand(&instruction);
  unsigned space = pointer->getType()->getPointerAddressSpace();
  auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
  // No other thread sees the other spaces change.
  bool isVolatile = (instruction.isVolatile() || instruction.isAtomic()) && space <= SharedSpace;
  bool isCached = !store && !isVolatile && space == GlobalSpace && isNeverWritten(pointer);
  bool isSigned =
      (instruction.getType()->isIntegerTy(8) || instruction.getType()->isIntegerTy(16)) &&
      llvm::all_of(instruction.users(), [](const llvm::User *user) {
        return llvm::isa<llvm::SExtInst, llvm::SIToFPInst>(user);
      });
  Parts stored = store ? partsOf(store->getValueOperand()) : Parts();
  return access(llvm::Twine(store ? "st" : "ld") + (isVolatile ? ".volatile" : "") +
                    spaceName(space) + (isCached ? ".nc" : ""),
                addressOf(pointer), llvm::getLoadStoreType(&instruction),
                llvm::getLoadStoreAlignment(&instruction), stored, isSigned);
}

Parts FunctionWriter::atomic(llvm::Instruction &instruction) {
  llvm::Value *pointer = instruction.getOperand(0);
  auto [base, offset] = addressOf(pointer);
  Part operand = partOf(instruction.getOperand(1));
  Parts operands = {Part{longShape, fmt::format("[{}+{}]", base, offset)}, operand};
  const auto *update = llvm::dyn_cast<Update>(&instruction);
  const auto *row = llvm::find_if(
      updates, [&](auto each) { return update && each.first == update->getOperation(); });
  if (operand.bits < 32 || (update && row == std::end(updates)))
    return refuse(instruction, "an atomic operation on " + llvm::Twine(operand.bits) + " bits");
  std::string width = std::to_string(operand.bits);
  if (!update)
    operands.push_back(partOf(instruction.getOperand(2)));
  else if (row->first == Update::Sub)
    operands[1] = code.compute(operand, "sub.s" + width, {code.constant(operand, 0), operand});
  Part old = code.compute(operand,
                          "atom" + spaceName(pointer->getType()->getPointerAddressSpace()) +
                              (update ? row->second : ".cas.b") + width,
                          operands);
  if (update)
    return {old};
  return {old, code.compute(predicateShape, "setp.eq.s" + width, {old, operand})};
}

} // namespace clc::ptx
