#include "Backend/Vulkan/Memory/Access.h"

#include "Backend/Vulkan/Memory/Regions.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace clc::vulkan {
namespace {

llvm::Type *accessedType(llvm::Instruction &access) {
  return llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) ? llvm::getLoadStoreType(&access)
                                                            : access.getOperand(1)->getType();
}

/// Null for those of floats, which few devices have.
const char *instructionFor(llvm::AtomicRMWInst::BinOp kind) {
  using Update = llvm::AtomicRMWInst;
  constexpr std::pair<Update::BinOp, const char *> names[] = {
      {Update::Xchg, "AtomicExchange"}, {Update::Add, "AtomicIAdd"}, {Update::Sub, "AtomicISub"},
      {Update::And, "AtomicAnd"},       {Update::Or, "AtomicOr"},    {Update::Xor, "AtomicXor"},
      {Update::Max, "AtomicSMax"},      {Update::Min, "AtomicSMin"}, {Update::UMax, "AtomicUMax"},
      {Update::UMin, "AtomicUMin"}};
  const auto *found = llvm::find_if(names, [&](auto row) { return row.first == kind; });
  return found == std::end(names) ? nullptr : found->second;
}

/// A word of memory, and the bits of it that are meant.
struct Cell {
  llvm::Value *pointer;
  llvm::IntegerType *word;
  llvm::IntegerType *part;
  llvm::Value *shift = nullptr; ///< Null if the part is all of the word.
};

class Access {
public:
  Access(llvm::Instruction &access, const Place &place, const NativeTypes &native)
      : access(access), place(place), native(native), builder(&access),
        layout(access.getModule()->getDataLayout()), type(accessedType(access)),
        size(layout.getTypeStoreSize(type)), pieceSize(pieceSizeOf(access, native)),
        isPrivate(place.array && place.array->getAddressSpace() == PrivateArraySpace) {
    if (place.array && !access.isAtomic())
      pieceSize = std::min(pieceSize, elementSize());
  }

  llvm::Value *lower() {
    if (access.isAtomic())
      return lowerAtomic();
    if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&access))
      return storePieces(reinterpret(store->getValueOperand(), piecesType()));
    return reinterpret(loadPieces(), type);
  }

private:
  unsigned elementSize() const {
    return place.array->getValueType()->getArrayElementType()->getIntegerBitWidth() / 8;
  }
  llvm::IntegerType *integerOf(unsigned bytes) { return builder.getIntNTy(8 * bytes); }
  llvm::Type *piecesType() {
    return llvm::FixedVectorType::get(integerOf(pieceSize), size / pieceSize);
  }

  /// Between types that have the same bytes in memory.
  llvm::Value *reinterpret(llvm::Value *value, llvm::Type *to) {
    if (value->getType()->isPtrOrPtrVectorTy())
      value = builder.CreatePtrToInt(value, layout.getIntPtrType(value->getType()));
    if (to->isPtrOrPtrVectorTy())
      return builder.CreateIntToPtr(reinterpret(value, layout.getIntPtrType(to)), to);
    unsigned fromBits = layout.getTypeSizeInBits(value->getType());
    unsigned toBits = layout.getTypeSizeInBits(to);
    if (fromBits != toBits)
      value = builder.CreateZExtOrTrunc(builder.CreateBitCast(value, builder.getIntNTy(fromBits)),
                                        builder.getIntNTy(toBits));
    return builder.CreateBitCast(value, to);
  }

  Cell cellAt(unsigned offset) {
    unsigned wordSize = pieceSize;
    if (place.array)
      wordSize = elementSize();
    else if (pieceSize < 4 && (access.isAtomic() || !native.hasInteger(8 * pieceSize)))
      wordSize = 4;
    Cell cell{nullptr, integerOf(wordSize), integerOf(pieceSize)};
    auto plus = [&](llvm::Value *value, unsigned more) {
      return more ? builder.CreateAdd(value, llvm::ConstantInt::get(value->getType(), more))
                  : value;
    };
    llvm::Value *position = place.position;
    if (wordSize > pieceSize) {
      position = plus(builder.CreateShl(position, llvm::Log2_64(place.stride)), offset);
      llvm::Value *byte =
          builder.CreateAnd(builder.CreateZExtOrTrunc(position, cell.word), wordSize - 1);
      cell.shift = builder.CreateShl(byte, 3);
      position = place.array ? builder.CreateLShr(position, llvm::Log2_32(wordSize))
                             : builder.CreateAnd(position, -std::uint64_t(wordSize));
    } else if (place.array) {
      position = plus(builder.CreateLShr(position, llvm::Log2_64(wordSize / place.stride)),
                      offset / wordSize);
    } else {
      position = plus(position, offset);
    }
    cell.pointer =
        place.array
            ? callSpirv(builder, "Element $ $", place.array->getType(), {place.array, position})
            : callSpirv(builder, "Address $", builder.getPtrTy(DeviceSpace), position);
    return cell;
  }

  llvm::Value *partOf(const Cell &cell, llvm::Value *word) {
    return cell.shift ? builder.CreateTrunc(builder.CreateLShr(word, cell.shift), cell.part) : word;
  }
  llvm::Value *inPlace(const Cell &cell, llvm::Value *part) {
    return builder.CreateShl(builder.CreateZExt(part, cell.word), cell.shift);
  }
  llvm::Value *otherBits(const Cell &cell) {
    return builder.CreateNot(inPlace(cell, llvm::Constant::getAllOnesValue(cell.part)));
  }
  llvm::Value *withPart(const Cell &cell, llvm::Value *word, llvm::Value *part) {
    return cell.shift
               ? builder.CreateOr(builder.CreateAnd(word, otherBits(cell)), inPlace(cell, part))
               : part;
  }

  /// Device memory takes up to 16 bytes at once.
  unsigned piecesAt(unsigned offset) const {
    return place.array || pieceSize < 4 ? 1 : std::min(16U, size - offset) / pieceSize;
  }
  llvm::Align alignmentAt(const Cell &cell, unsigned offset) const {
    return std::max(llvm::Align(cell.word->getBitWidth() / 8),
                    llvm::commonAlignment(llvm::getLoadStoreAlignment(&access), offset));
  }

  llvm::Value *loadPieces() {
    llvm::Value *pieces = llvm::PoisonValue::get(piecesType());
    for (unsigned offset = 0; offset < size;) {
      Cell cell = cellAt(offset);
      unsigned count = piecesAt(offset);
      llvm::Type *loaded = cell.word;
      if (count > 1)
        loaded = llvm::FixedVectorType::get(loaded, count);
      llvm::LoadInst *load = builder.CreateAlignedLoad(
          loaded, cell.pointer, alignmentAt(cell, offset), access.isVolatile());
      if (llvm::getLoadStoreAddressSpace(&access) == ConstSpace ||
          access.hasMetadata(llvm::LLVMContext::MD_invariant_load))
        load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                          llvm::MDNode::get(load->getContext(), {}));
      for (unsigned i = 0; i < count; ++i, offset += pieceSize)
        pieces = builder.CreateInsertElement(
            pieces, count > 1 ? builder.CreateExtractElement(load, i) : partOf(cell, load),
            offset / pieceSize);
    }
    return pieces;
  }

  llvm::Value *storePieces(llvm::Value *pieces) {
    for (unsigned offset = 0; offset < size; offset += piecesAt(offset) * pieceSize) {
      Cell cell = cellAt(offset);
      unsigned first = offset / pieceSize;
      unsigned count = piecesAt(offset);
      llvm::Value *value =
          count > 1
              ? builder.CreateShuffleVector(pieces, llvm::createSequentialMask(first, count, 0))
              : builder.CreateExtractElement(pieces, first);
      if (cell.shift && !isPrivate) {
        // Another work-item may be writing the rest of the word.
        atomically("AtomicAnd", cell, otherBits(cell));
        atomically("AtomicOr", cell, inPlace(cell, value));
        continue;
      }
      if (cell.shift)
        value = withPart(cell, builder.CreateLoad(cell.word, cell.pointer), value);
      builder.CreateAlignedStore(value, cell.pointer, alignmentAt(cell, offset),
                                 access.isVolatile());
    }
    return nullptr;
  }

  llvm::Value *atomically(llvm::StringRef name, const Cell &cell, llvm::Value *value = nullptr,
                          llvm::Value *expected = nullptr) {
    llvm::SmallVector<llvm::Value *> operands = {cell.pointer, value, expected};
    operands.resize(expected ? 3 : value ? 2 : 1);
    return callSpirv(builder,
                     name + (place.array ? " $ c2 c0" : " $ c1 c0") +
                         (expected ? " c0 $ $"
                          : value  ? " $"
                                   : ""),
                     name == "AtomicStore" ? builder.getVoidTy() : cell.word, operands,
                     Effects::Some);
  }

  /// Returns the old value of the part.
  llvm::Value *change(const Cell &cell, llvm::function_ref<llvm::Value *(llvm::Value *)> changed) {
    if (isPrivate) {
      llvm::Value *word = builder.CreateLoad(cell.word, cell.pointer);
      llvm::Value *old = partOf(cell, word);
      builder.CreateStore(withPart(cell, word, changed(old)), cell.pointer);
      return old;
    }
    llvm::Value *first = atomically("AtomicLoad", cell);
    llvm::BasicBlock *before = access.getParent();
    llvm::BasicBlock *attempt = llvm::SplitBlock(before, &access);
    llvm::BasicBlock *after = llvm::SplitBlock(attempt, &access);
    attempt->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(attempt);
    llvm::PHINode *seen = builder.CreatePHI(cell.word, 2);
    llvm::Value *old = partOf(cell, seen);
    llvm::Value *found =
        atomically("AtomicCompareExchange", cell, withPart(cell, seen, changed(old)), seen);
    builder.CreateCondBr(builder.CreateICmpEQ(found, seen), after, attempt);
    seen->addIncoming(first, before);
    seen->addIncoming(found, attempt);
    builder.SetInsertPoint(&access);
    return old;
  }

  llvm::Value *lowerAtomic() {
    Cell cell = cellAt(0);
    bool isDirect = !cell.shift && !isPrivate;
    auto operand = [&](unsigned position) {
      return reinterpret(access.getOperand(position), cell.part);
    };
    if (llvm::isa<llvm::LoadInst>(access))
      return reinterpret(partOf(cell, isPrivate ? builder.CreateLoad(cell.word, cell.pointer)
                                                : atomically("AtomicLoad", cell)),
                         type);
    if (llvm::isa<llvm::StoreInst>(access))
      return isDirect ? atomically("AtomicStore", cell, operand(0))
                      : change(cell, [&](llvm::Value *) { return operand(0); });
    if (auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(&access)) {
      if (const char *name = instructionFor(update->getOperation()); name && isDirect)
        return reinterpret(atomically(name, cell, operand(1)), type);
      auto updated = [&](llvm::Value *old) {
        return reinterpret(llvm::buildAtomicRMWValue(update->getOperation(), builder,
                                                     reinterpret(old, type),
                                                     update->getValOperand()),
                           cell.part);
      };
      return reinterpret(change(cell, updated), type);
    }
    llvm::Value *expected = operand(1);
    llvm::Value *wanted = operand(2);
    auto exchanged = [&](llvm::Value *old) {
      return builder.CreateSelect(builder.CreateICmpEQ(old, expected), wanted, old);
    };
    llvm::Value *old = isDirect ? atomically("AtomicCompareExchange", cell, wanted, expected)
                                : change(cell, exchanged);
    llvm::Value *pair = builder.CreateInsertValue(llvm::PoisonValue::get(access.getType()),
                                                  reinterpret(old, type), 0);
    return builder.CreateInsertValue(pair, builder.CreateICmpEQ(old, expected), 1);
  }

  llvm::Instruction &access;
  const Place &place;
  const NativeTypes &native;
  Builder builder;
  const llvm::DataLayout &layout;
  llvm::Type *type;
  unsigned size;
  unsigned pieceSize;
  bool isPrivate;
};

} // namespace

unsigned pieceSizeOf(llvm::Instruction &access, const NativeTypes &native) {
  const llvm::DataLayout &layout = access.getModule()->getDataLayout();
  llvm::Type *type = accessedType(access);
  unsigned size = layout.getTypeStoreSize(type);
  if (access.isAtomic())
    return size;
  bool isWide = native.int64 && layout.getTypeSizeInBits(type->getScalarType()) == 64;
  return llvm::MinAlign(size | (isWide ? 8 : 4), llvm::getLoadStoreAlignment(&access).value());
}

void lowerAccess(llvm::Instruction &access, const Place &place, const NativeTypes &native) {
  llvm::Value *result = Access(access, place, native).lower();
  if (!access.use_empty())
    access.replaceAllUsesWith(result);
  access.eraseFromParent();
}

} // namespace clc::vulkan
