// Turns copies, fills and accesses to whole structs and arrays into those of scalars and vectors.

#include "Backend/Lift/Passes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace clc::lift {
namespace {

constexpr std::uint64_t widestStep = 16;
constexpr std::uint64_t mostUnrolledSteps = 16;

/// Leaves the builder after the loop.
void repeat(Builder &builder, llvm::Value *count, llvm::function_ref<void(llvm::Value *)> body) {
  llvm::Instruction *after = &*builder.GetInsertPoint();
  llvm::BasicBlock *before = after->getParent();
  llvm::BasicBlock *header = llvm::SplitBlock(before, after);
  builder.SetInsertPoint(after);
  llvm::PHINode *round = builder.CreatePHI(count->getType(), 2);
  llvm::Instruction *end = llvm::SplitBlockAndInsertIfThen(builder.CreateICmpULT(round, count),
                                                           after, /*Unreachable=*/false);
  end->setSuccessor(0, header);
  builder.SetInsertPoint(end);
  body(round);
  round->addIncoming(llvm::ConstantInt::get(count->getType(), 0), before);
  round->addIncoming(builder.CreateAdd(round, llvm::ConstantInt::get(count->getType(), 1)),
                     end->getParent());
  builder.SetInsertPoint(after);
}

class Copy {
public:
  Copy(Builder &builder, llvm::MemIntrinsic &call)
      : builder(builder), call(call), transfer(llvm::dyn_cast<llvm::MemTransferInst>(&call)) {}

  void lower() {
    llvm::Value *length = builder.CreateZExtOrTrunc(call.getLength(), builder.getInt64Ty());
    const auto *known = llvm::dyn_cast<llvm::ConstantInt>(length);
    if (!known || llvm::isa<llvm::MemMoveInst>(call))
      return stepThrough(length, known ? llvm::MinAlign(known->getZExtValue(), 4) : 1);
    std::uint64_t size = known->getZExtValue();
    std::uint64_t done = 0;
    if (size > mostUnrolledSteps * widestStep) {
      done = llvm::alignDown(size, widestStep);
      stepThrough(builder.getInt64(done), widestStep);
    }
    for (std::uint64_t bytes = widestStep; bytes > 0; bytes /= 2)
      for (; done + bytes <= size; done += bytes)
        step(builder.getInt64(done), bytes, true);
  }

private:
  void stepThrough(llvm::Value *length, std::uint64_t bytes) {
    llvm::Value *count = builder.CreateLShr(length, llvm::Log2_64(bytes));
    llvm::Value *goesDown = nullptr;
    if (llvm::isa<llvm::MemMoveInst>(call) &&
        call.getRawDest()->getType() == transfer->getRawSource()->getType())
      goesDown = builder.CreateICmpUGT(call.getRawDest(), transfer->getRawSource());
    else if (llvm::isa<llvm::MemMoveInst>(call))
      goesDown =
          builder.CreateICmpUGT(builder.CreatePtrToInt(call.getRawDest(), count->getType()),
                                builder.CreatePtrToInt(transfer->getRawSource(), count->getType()));
    repeat(builder, count, [&](llvm::Value *round) {
      if (goesDown)
        round = builder.CreateSelect(goesDown, builder.CreateAdd(count, builder.CreateNot(round)),
                                     round);
      step(round, bytes, false);
    });
  }

  /// `position` counts bytes, or else steps.
  void step(llvm::Value *position, std::uint64_t bytes, bool countsBytes) {
    llvm::Type *type = builder.getIntNTy(8 * std::min<std::uint64_t>(bytes, 4));
    if (bytes > 4)
      type = llvm::FixedVectorType::get(type, bytes / 4);
    auto at = [&](llvm::Value *start) {
      return builder.CreateGEP(countsBytes ? builder.getInt8Ty() : type, start, position);
    };
    auto aligned = [&](llvm::MaybeAlign start) {
      return llvm::commonAlignment(start.valueOrOne(), bytes);
    };
    llvm::Value *value =
        transfer ? builder.CreateAlignedLoad(type, at(transfer->getRawSource()),
                                             aligned(transfer->getSourceAlign()), call.isVolatile())
                 : builder.CreateBitCast(builder.CreateVectorSplat(
                                             bytes, llvm::cast<llvm::MemSetInst>(call).getValue()),
                                         type);
    builder.CreateAlignedStore(value, at(call.getRawDest()), aligned(call.getDestAlign()),
                               call.isVolatile());
  }

  Builder &builder;
  llvm::MemIntrinsic &call;
  llvm::MemTransferInst *transfer;
};

/// Stores `value`, or without one loads and returns a value of `type`.
llvm::Value *accessMembers(Builder &builder, llvm::Instruction &access, llvm::Type *type,
                           llvm::Value *value, std::uint64_t offset) {
  const llvm::DataLayout &layout = access.getModule()->getDataLayout();
  if (!type->isAggregateType()) {
    llvm::Value *place = builder.CreateConstGEP1_64(
        builder.getInt8Ty(), llvm::getLoadStorePointerOperand(&access), offset);
    llvm::Align alignment = llvm::commonAlignment(llvm::getLoadStoreAlignment(&access), offset);
    if (!value)
      return builder.CreateAlignedLoad(type, place, alignment, access.isVolatile());
    return builder.CreateAlignedStore(value, place, alignment, access.isVolatile());
  }
  auto *record = llvm::dyn_cast<llvm::StructType>(type);
  llvm::Value *whole = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < (record ? record->getNumElements() : type->getArrayNumElements()); ++i) {
    llvm::Type *member = llvm::GetElementPtrInst::getTypeAtIndex(type, i);
    std::uint64_t start = record ? layout.getStructLayout(record)->getElementOffset(i)
                                 : i * layout.getTypeAllocSize(member);
    llvm::Value *part =
        accessMembers(builder, access, member,
                      value ? builder.CreateExtractValue(value, i) : nullptr, offset + start);
    if (!value)
      whole = builder.CreateInsertValue(whole, part, i);
  }
  return whole;
}

bool movesWhole(llvm::Instruction &instruction) {
  return llvm::isa<llvm::MemIntrinsic>(instruction) ||
         (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
          llvm::getLoadStoreType(&instruction)->isAggregateType());
}

} // namespace

void lowerCopies(llvm::Function &function) {
  rewriteEach(function, movesWhole,
              [](Builder &builder, llvm::Instruction &access) -> llvm::Value * {
                if (auto *call = llvm::dyn_cast<llvm::MemIntrinsic>(&access)) {
                  Copy(builder, *call).lower();
                  return call;
                }
                auto *store = llvm::dyn_cast<llvm::StoreInst>(&access);
                return accessMembers(builder, access, llvm::getLoadStoreType(&access),
                                     store ? store->getValueOperand() : nullptr, 0);
              });
}

} // namespace clc::lift
