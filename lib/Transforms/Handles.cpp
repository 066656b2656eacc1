// The passes on images, samplers, events, queues and reservations. They are pointers to Clang, but
// opaque in SPIR-V.

#include "Transforms/Compat.h"
#include "Transforms/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace clc::transforms {

bool isHandleOf(const llvm::Type *type, std::initializer_list<std::string_view> kinds) {
  std::string name = compat::handleTypeName(*type).lower();
  return (name.starts_with("opencl.") || name.starts_with("spirv.")) &&
         llvm::any_of(kinds, [&](std::string_view kind) { return name.find(kind) != name.npos; });
}

namespace {

/// Images and samplers can be neither assigned nor compared.
bool isAssignableHandle(const llvm::Type *type) {
  return isHandleOf(type, {"queue", "event", "reserve"});
}

/// From 17 on, the translator reads a module's events back as plain pointers.
bool isUntypedEvent(const llvm::Value &value) {
  llvm::SmallVector<const llvm::Value *> origins;
  if (!compat::hasTypedPointers && value.getType()->isPointerTy())
    llvm::getUnderlyingObjects(&value, origins);
  return llvm::any_of(origins, [](const llvm::Value *origin) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(origin);
    return call && call->getCalledOperand()->getName().contains("async_work_group_");
  });
}

/// Reads the bits of `value` as another type, through a variable.
llvm::Value *reinterpret(llvm::IRBuilder<> &builder, llvm::Value *value, llvm::Type *type) {
  llvm::IRBuilder<> entry(&builder.GetInsertBlock()->getParent()->getEntryBlock().front());
  llvm::Type *handle = type->isIntegerTy() ? value->getType() : type;
  llvm::Value *variable = entry.CreateAlloca(handle);
  auto as = [&](llvm::Type *pointee) {
    return builder.CreatePointerCast(variable, compat::pointerTo(pointee, PrivateSpace));
  };
  builder.CreateStore(value, as(value->getType()));
  return builder.CreateLoad(type, as(type));
}

llvm::Value *bitsOf(llvm::IRBuilder<> &builder, llvm::Value *handle) {
  llvm::IntegerType *address =
      builder.getIntPtrTy(builder.GetInsertBlock()->getModule()->getDataLayout());
  llvm::Value *origin = handle;
  while (auto *cast = llvm::dyn_cast<llvm::ConstantExpr>(origin))
    origin = cast->getOperand(0);
  if (auto *number = llvm::dyn_cast<llvm::ConstantInt>(origin))
    return builder.CreateSExtOrTrunc(number, address);
  if (auto *constant = llvm::dyn_cast<llvm::Constant>(origin); constant && constant->isNullValue())
    return llvm::ConstantInt::get(address, 0);
  return reinterpret(builder, handle, address);
}

bool isUnspeakableConstant(const llvm::Value &value) {
  if (const auto *constant = llvm::dyn_cast<llvm::Constant>(&value))
    return llvm::isa<llvm::ConstantExpr>(constant)
               ? isAssignableHandle(value.getType())
               : constant->isNullValue() && isHandleOf(value.getType(), {"queue"});
  return false;
}

} // namespace

void compareHandlesAsIntegers(llvm::Function &function) {
  auto comparesHandles = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::ICmpInst>(instruction) &&
           isAssignableHandle(instruction.getOperand(0)->getType());
  };
  rewriteEach(function, comparesHandles, [](llvm::IRBuilder<> &builder, llvm::Instruction &test) {
    llvm::Value *first = bitsOf(builder, test.getOperand(0));
    llvm::Value *second = bitsOf(builder, test.getOperand(1));
    return builder.CreateICmp(llvm::cast<llvm::ICmpInst>(test).getPredicate(), first, second);
  });
  // SROA makes these of the above, when a finished module is read back.
  auto takesBits = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::PtrToIntInst>(instruction) &&
           isAssignableHandle(instruction.getOperand(0)->getType());
  };
  rewriteEach(function, takesBits, [](llvm::IRBuilder<> &builder, llvm::Instruction &cast) {
    return builder.CreateZExtOrTrunc(bitsOf(builder, cast.getOperand(0)), cast.getType());
  });
}

void branchOnHandleSelects(llvm::Function &function) {
  auto selectsHandle = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::SelectInst>(instruction) &&
           (isAssignableHandle(instruction.getType()) || isUntypedEvent(instruction));
  };
  rewriteEach(function, selectsHandle, [](llvm::IRBuilder<> &builder, llvm::Instruction &select) {
    llvm::BasicBlock *before = select.getParent();
    llvm::Instruction *taken =
        llvm::SplitBlockAndInsertIfThen(select.getOperand(0), &select, /*Unreachable=*/false);
    builder.SetInsertPoint(&select);
    llvm::PHINode *chosen = builder.CreatePHI(select.getType(), 2);
    chosen->addIncoming(select.getOperand(1), taken->getParent());
    chosen->addIncoming(select.getOperand(2), before);
    return chosen;
  });
}

void loadNullHandles(llvm::Function &function) {
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *> loaded;
  llvm::IRBuilder<> entry(&function.getEntryBlock().front());
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    for (llvm::Use &operand : instruction.operands()) {
      if (!isUnspeakableConstant(*operand))
        continue;
      llvm::Value *&handle = loaded[operand];
      if (!handle)
        handle = reinterpret(entry, bitsOf(entry, operand), operand->getType());
      operand.set(handle);
    }
  }
}

void completeSamplers(llvm::Module &module) {
  // The values of CLK_ADDRESS_ and CLK_FILTER_ in Clang's header.
  constexpr std::uint32_t normalized = 0x1, addressing = 0xe, mirroredRepeat = 0x8;
  constexpr std::uint32_t nearest = 0x10, linear = 0x20;
  for (llvm::CallInst *call : callsOf(module, "__translate_sampler_initializer")) {
    auto *given = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
    if (!given)
      continue;
    std::uint64_t bits = given->getZExtValue();
    std::uint64_t mode = (bits & addressing) <= mirroredRepeat ? bits & addressing : 0;
    std::uint64_t filter = bits & linear ? linear : nearest;
    call->setArgOperand(
        0, llvm::ConstantInt::get(given->getType(), (bits & normalized) | mode | filter));
  }
}

void waitOnPrivateEvents(llvm::Module &module) {
  for (llvm::CallInst *call : callsOf(module, "_Z17wait_group_eventsiPU3AS49ocl_event")) {
    auto *cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(call->getArgOperand(1));
    if (!cast || cast->getSrcAddressSpace() != PrivateSpace)
      continue;
    callOverload(*call, "_Z17wait_group_eventsiP9ocl_event",
                 {call->getArgOperand(0), cast->getOperand(0)});
    call->eraseFromParent();
    if (cast->use_empty())
      cast->eraseFromParent();
  }
}

} // namespace clc::transforms
