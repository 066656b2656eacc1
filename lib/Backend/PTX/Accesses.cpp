// The passes that choose the space, the width and the offset of each access.

#include "Backend/Lift/Pipeline.h"
#include "Backend/PTX/Passes.h"

#include <llvm/Transforms/Scalar/DivRemPairs.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>
#include <llvm/Transforms/Scalar/SeparateConstOffsetFromGEP.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>
#include <llvm/Transforms/Vectorize/LoadStoreVectorizer.h>

namespace clc::ptx {
namespace {

bool isOnlyLoadedFrom(const llvm::Value &pointer) {
  return llvm::all_of(pointer.users(), [&](const llvm::User *user) {
    if (const auto *copy = llvm::dyn_cast<llvm::MemCpyInst>(user))
      return copy->getRawDest() != &pointer && !copy->isVolatile();
    if (const auto *load = llvm::dyn_cast<llvm::LoadInst>(user))
      return load->isSimple();
    return llvm::isa<llvm::GetElementPtrInst>(user) && isOnlyLoadedFrom(*user);
  });
}

/// From such a pair of casts, LLVM infers the space of all that is reached through the pointer.
void tellSpace(Builder &builder, llvm::Value &pointer, AddressSpace space) {
  llvm::Value *named = builder.CreateAddrSpaceCast(&pointer, builder.getPtrTy(space));
  pointer.replaceUsesWithIf(
      builder.CreateAddrSpaceCast(named, pointer.getType()), [&](llvm::Use &use) {
        return use.getUser() != named &&
               !llvm::cast<llvm::Instruction>(use.getUser())->isLifetimeStartOrEnd();
      });
}

/// LLVM's vectoriser takes time that grows with the square of a block's accesses.
struct VectorizeShortBlocks : llvm::PassInfoMixin<VectorizeShortBlocks> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
    constexpr std::ptrdiff_t mostAccesses = 4096;
    auto isAccess = [](const llvm::Instruction &each) {
      return llvm::isa<llvm::LoadInst, llvm::StoreInst>(each);
    };
    for (const llvm::BasicBlock &block : function)
      if (llvm::count_if(block, isAccess) > mostAccesses)
        return llvm::PreservedAnalyses::all();
    return llvm::LoadStoreVectorizerPass().run(function, analyses);
  }
};

/// PTX has no atomics there, and no other thread could tell.
void lowerAtomicsOnStack(llvm::Function &function) {
  for (llvm::Instruction &each : llvm::make_early_inc_range(llvm::instructions(function)))
    if (auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(&each);
        update && update->getPointerAddressSpace() == StackSpace)
      llvm::lowerAtomicRMWInst(update);
    else if (auto *exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&each);
             exchange && exchange->getPointerAddressSpace() == StackSpace)
      llvm::lowerAtomicCmpXchgInst(exchange);
}

} // namespace

void placeArguments(llvm::Function &function) {
  for (llvm::Argument &argument : function.args()) {
    if (!argument.hasByValAttr() || argument.use_empty())
      continue;
    Builder builder(&function.getEntryBlock().front());
    if (!isOnlyLoadedFrom(argument)) {
      auto [size, alignment] = placeOf(argument);
      llvm::AllocaInst *copy = builder.CreateAlloca(argument.getParamByValType());
      copy->setAlignment(alignment);
      argument.replaceAllUsesWith(copy);
      llvm::Value *source =
          builder.CreateAddrSpaceCast(&argument, builder.getPtrTy(ParameterSpace));
      builder.CreateMemCpy(copy, alignment, source, alignment, size);
    } else {
      tellSpace(builder, argument, ParameterSpace);
    }
  }
}

void joinAccesses(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (llvm::isa<llvm::AllocaInst>(instruction)) {
        Builder builder(instruction.getNextNode());
        tellSpace(builder, instruction, StackSpace);
      }
  llvm::FunctionPassManager onFunctions;
  onFunctions.addPass(llvm::InferAddressSpacesPass(GenericSpace));
  onFunctions.addPass(llvm::SeparateConstOffsetFromGEPPass());
  onFunctions.addPass(llvm::EarlyCSEPass());
  onFunctions.addPass(VectorizeShortBlocks());
  onFunctions.addPass(llvm::DivRemPairsPass());
  llvm::ModulePassManager passes;
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(onFunctions)));
  runPipeline(module, std::move(passes));
  for (llvm::Function &function : module)
    lowerAtomicsOnStack(function);
}

} // namespace clc::ptx
