// The passes on get_global_id and the other functions that take a dimension.

#include "SPIRV/ReservedNames.h"
#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

constexpr unsigned dimensions = 3;

/// With what each returns for a dimension that is out of range.
constexpr std::pair<const char *, unsigned> queries[] = {
    {"_Z13get_global_idj", 0},     {"_Z12get_local_idj", 0},           {"_Z12get_group_idj", 0},
    {"_Z17get_global_offsetj", 0}, {"_Z15get_global_sizej", 1},        {"_Z14get_local_sizej", 1},
    {"_Z14get_num_groupsj", 1},    {"_Z23get_enqueued_local_sizej", 1}};

llvm::Function *makeGetter(llvm::CallInst &call) {
  auto *getter = llvm::Function::Create(llvm::FunctionType::get(call.getType(), /*isVarArg=*/false),
                                        llvm::Function::InternalLinkage,
                                        llvm::StringRef(spirv::getterName), call.getModule());
  getter->setCallingConv(call.getCallingConv());
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(call.getContext(), "", getter));
  llvm::Instruction *copy = builder.Insert(call.clone());
  copy->setDebugLoc({});
  builder.CreateRet(copy);
  return getter;
}

} // namespace

void boundDimensions(llvm::Module &module) {
  for (auto [name, outside] : queries) {
    for (llvm::CallInst *call : callsOf(module, name)) {
      llvm::IRBuilder<> builder(call);
      llvm::Value *dimension = call->getArgOperand(0);
      llvm::Value *isInside = builder.CreateICmpULT(dimension, builder.getInt32(dimensions));
      if (isInside == builder.getTrue())
        continue;
      llvm::Value *bounded = builder.CreateSelect(isInside, dimension, builder.getInt32(0));
      llvm::Instruction *copy = builder.Insert(call->clone());
      copy->setOperand(0, bounded);
      call->replaceAllUsesWith(
          builder.CreateSelect(isInside, copy, llvm::ConstantInt::get(call->getType(), outside)));
      call->eraseFromParent();
    }
  }
}

void shareWorkItemQueries(llvm::Module &module) {
  constexpr std::size_t manyCalls = 100;
  for (auto [name, outside] : queries) {
    llvm::SmallVector<llvm::CallInst *> calls = callsOf(module, name);
    if (calls.size() < manyCalls)
      continue;
    std::array<llvm::Function *, dimensions> getters = {};
    for (llvm::CallInst *call : calls) {
      const auto *dimension = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
      if (!dimension)
        continue;
      llvm::Function *&getter = getters.at(dimension->getZExtValue());
      if (!getter)
        getter = makeGetter(*call);
      llvm::CallInst *replacement = llvm::IRBuilder<>(call).CreateCall(getter);
      replacement->setCallingConv(getter->getCallingConv());
      call->replaceAllUsesWith(replacement);
      call->eraseFromParent();
    }
  }
}

} // namespace clc::transforms
