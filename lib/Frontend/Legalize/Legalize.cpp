#include "Frontend/Legalize/Legalize.h"

#include "Frontend/Compat.h"
#include "Frontend/Legalize/Passes.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/Local.h>

namespace clc::frontend {
namespace {

/// Variables of odd types become plain bytes; their loads and stores are rewritten afterwards.
void retypeOddVariables(llvm::Function &function) {
  auto isOdd = [](const llvm::Instruction &instruction) {
    const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    return variable && (isOddInteger(variable->getAllocatedType()) ||
                        isOddVector(variable->getAllocatedType()));
  };
  rewriteEach(function, isOdd, [&](llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
    auto &variable = llvm::cast<llvm::AllocaInst>(instruction);
    std::uint64_t size =
        function.getParent()->getDataLayout().getTypeAllocSize(variable.getAllocatedType());
    llvm::AllocaInst *bytes = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), size));
    bytes->setAlignment(variable.getAlign());
    return builder.CreatePointerCast(bytes, variable.getType());
  });
}

/// Most functions have none, and skip the passes that look for them.
bool hasUnusualTypes(const llvm::Function &function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &instruction) {
    bool isBitCast = llvm::isa<llvm::BitCastInst>(instruction);
    return involves(instruction, [&](const llvm::Type *type) {
      return isOddInteger(type) || type->isIntegerTy(128) || isOddVector(type) ||
             (isBitCast && type->isIntOrIntVectorTy(1));
    });
  });
}

} // namespace

llvm::Value *convertPhi(llvm::IRBuilder<> &builder, llvm::PHINode &phi, llvm::Type *type,
                        llvm::function_ref<llvm::Value *(llvm::Value *)> convert) {
  builder.SetInsertPoint(&phi);
  llvm::PHINode *converted = builder.CreatePHI(type, phi.getNumIncomingValues());
  for (llvm::BasicBlock *block : phi.blocks()) {
    // A block that is named twice must bring the same value both times.
    int earlier = converted->getBasicBlockIndex(block);
    builder.SetInsertPoint(block->getTerminator());
    converted->addIncoming(earlier >= 0 ? converted->getIncomingValue(earlier)
                                        : convert(phi.getIncomingValueForBlock(block)),
                           block);
  }
  builder.SetInsertPoint(phi.getParent(), phi.getParent()->getFirstInsertionPt());
  return converted;
}

llvm::Value *elementAddress(llvm::IRBuilder<> &builder, llvm::Value *pointer, llvm::Type *type,
                            unsigned index) {
  while (auto *cast = llvm::dyn_cast<llvm::BitCastOperator>(pointer))
    pointer = cast->getOperand(0);
  pointer = builder.CreatePointerCast(
      pointer, llvm::PointerType::get(type, pointer->getType()->getPointerAddressSpace()));
  return builder.CreateConstInBoundsGEP1_32(type, pointer, index);
}

void removeDeadInstructions(llvm::Function &function) {
  llvm::SmallVector<llvm::WeakTrackingVH> dead;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (llvm::isInstructionTriviallyDead(&instruction))
      dead.emplace_back(&instruction);
  llvm::RecursivelyDeleteTriviallyDeadInstructions(dead);
}

void legalize(llvm::Module &module, ProblemCallback reportProblem) {
  compat::useDebugIntrinsics(module);
  splitLongTables(module);
  sizeImportedArrays(module);
  retypeNullTables(module);
  completeSamplers(module);
  waitOnPrivateEvents(module);
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    indexEmptyArraysAsPointers(function);
    copyWrittenArguments(function);
    promoteHandleVariables(function);
    compareHandlesAsIntegers(function);
    branchOnHandleSelects(function);
    loadNullHandles(function);
    exchangeFloatsAsIntegers(function);
    foldConstantExpressions(function);
    addressEnqueueSizes(function);
    dropIntegerRounding(function);
    shuffleVariableBroadcasts(function);
    makeFencesConstant(function);
    lowerIntrinsics(function);
    lowerSelectsAndComparisons(function);
    if (hasUnusualTypes(function)) {
      retypeOddVariables(function);
      scalarizeOddVectors(function);
      promoteOddIntegers(function);
      splitWideIntegers(function);
    }
  }
  boundDimensions(module);
  shareWorkItemQueries(module);
  orderBlocks(module);
  for (llvm::Function &function : module)
    shieldConversions(function);
  for (llvm::Function &function : llvm::make_early_inc_range(module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();
  checkExpressible(module, reportProblem);
  checkInitializers(module, reportProblem);
}

} // namespace clc::frontend
