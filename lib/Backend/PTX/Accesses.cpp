// The passes on loads and pointers that LLVM's code generator or the GPU would get wrong.

#include "Backend/PTX/Passes.h"

#include <llvm/Analysis/ValueTracking.h>

namespace clc::ptx {
namespace {

/// NVPTXLowerAggrCopies turns such a load and its store into a loop, at the place of the store.
bool wouldBeDelayed(const llvm::Instruction &load) {
  constexpr std::uint64_t smallestDelayed = 128;
  if (!llvm::isa<llvm::LoadInst>(load) ||
      load.getModule()->getDataLayout().getTypeStoreSize(load.getType()) < smallestDelayed)
    return false;
  // A struct may be huge, so it keeps the loop where that moves nothing.
  return load.getType()->isVectorTy() || !load.hasOneUse() ||
         load.user_back() != load.getNextNode();
}

llvm::Value *loadBitAsByte(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  auto &load = llvm::cast<llvm::LoadInst>(instruction);
  return builder.CreateIsNotNull(builder.CreateAlignedLoad(
      builder.getInt8Ty(), load.getPointerOperand(), load.getAlign(), load.isVolatile()));
}

bool mayCastNullShared(const llvm::Instruction &instruction) {
  const auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(&instruction);
  if (!cast || cast->getSrcAddressSpace() != SharedSpace)
    return false;
  const llvm::Value *object = llvm::getUnderlyingObject(cast->getPointerOperand());
  return !llvm::isa<llvm::GlobalVariable>(object) &&
         !(llvm::isa<llvm::Argument>(object) && isKernel(*instruction.getFunction()));
}

/// The optimiser makes this constant when it moves a cast into a choice.
void hideNullCast(llvm::Function &function) {
  llvm::IRBuilder<> builder(&*function.getEntryBlock().getFirstInsertionPt());
  llvm::Constant *cast = llvm::ConstantExpr::getAddrSpaceCast(
      llvm::ConstantPointerNull::get(builder.getPtrTy(SharedSpace)), builder.getPtrTy());
  cast->replaceUsesWithIf(llvm::Constant::getNullValue(cast->getType()), [](llvm::Use &use) {
    return llvm::isa<llvm::ConstantExpr>(use.getUser());
  });
  auto isHere = [&](const llvm::Use &use) {
    const auto *user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    return user && user->getFunction() == &function;
  };
  if (llvm::none_of(cast->uses(), isHere))
    return;
  llvm::Value *zero = callAssembly(builder, "mov.u64 $0, 0;", builder.getInt64Ty(), {});
  cast->replaceUsesWithIf(builder.CreateIntToPtr(zero, cast->getType()), isHere);
}

} // namespace

void pinLargeLoads(llvm::Function &function) {
  rewriteEach(function, wouldBeDelayed, [](llvm::IRBuilder<> &builder, llvm::Instruction &load) {
    return builder.CreateFreeze(builder.Insert(load.clone()));
  });
}

void spareLongBlocks(llvm::Function &function) {
  constexpr std::ptrdiff_t mostAccesses = 4096;
  auto isAccess = [](const llvm::Instruction &each) {
    return llvm::isa<llvm::LoadInst, llvm::StoreInst>(each);
  };
  // The vectoriser passes over a function with this attribute.
  for (const llvm::BasicBlock &block : function)
    if (llvm::count_if(block, isAccess) > mostAccesses)
      function.addFnAttr(llvm::Attribute::NoImplicitFloat);
}

void loadBytesAsWords(llvm::Function &function) {
  auto *bytes = llvm::FixedVectorType::get(llvm::Type::getInt8Ty(function.getContext()), 16);
  auto isLoose = [&](const llvm::Instruction &each) {
    const auto *load = llvm::dyn_cast<llvm::LoadInst>(&each);
    return load && load->getType() == bytes && load->getAlign() < bytes->getNumElements();
  };
  rewriteEach(function, isLoose, [&](llvm::IRBuilder<> &builder, llvm::Instruction &load) {
    llvm::Instruction *words = load.clone();
    words->mutateType(llvm::FixedVectorType::get(builder.getInt32Ty(), 4));
    return builder.CreateBitCast(builder.Insert(words), bytes);
  });
}

void widenBitLoads(llvm::Function &function) {
  auto loadsBit = [](const llvm::Instruction &each) {
    return llvm::isa<llvm::LoadInst>(each) && each.getType()->isIntegerTy(1);
  };
  rewriteEach(function, loadsBit, loadBitAsByte);
}

void keepNullShared(llvm::Function &function) {
  hideNullCast(function);
  rewriteEach(function, mayCastNullShared, [](llvm::IRBuilder<> &builder, llvm::Instruction &cast) {
    // As assembly, or the code generator would infer the space through the choice.
    llvm::Value *address = builder.CreatePtrToInt(cast.getOperand(0), builder.getInt64Ty());
    llvm::Value *generic =
        callAssembly(builder, "cvta.shared.u64 $0, $1;", address->getType(), address);
    return builder.CreateIntToPtr(
        builder.CreateSelect(builder.CreateIsNull(address), address, generic), cast.getType());
  });
}

} // namespace clc::ptx
