// The passes that give each kernel an entry point and functions of its own.

#include "Backend/Vulkan/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace clc::vulkan {
namespace {

llvm::Value *argumentWord(Builder &builder, unsigned offset) {
  return callSpirv(builder, spell("Argument", offset), builder.getInt32Ty());
}

/// Goes through memory, which takes any type apart and which the optimiser removes.
llvm::AllocaInst *copyArgument(Builder &builder, unsigned offset, llvm::Type *type,
                               llvm::MaybeAlign alignment) {
  const llvm::DataLayout &layout = builder.GetInsertBlock()->getModule()->getDataLayout();
  unsigned words = llvm::divideCeil(layout.getTypeAllocSize(type), 4);
  llvm::AllocaInst *copy = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt32Ty(), words));
  copy->setAlignment(
      std::max(copy->getAlign(), layout.getValueOrABITypeAlignment(alignment, type)));
  for (unsigned i = 0; i < words; ++i)
    builder.CreateStore(argumentWord(builder, offset + 4 * i),
                        builder.CreateConstInBoundsGEP1_32(builder.getInt32Ty(), copy, i));
  return copy;
}

llvm::Value *valueOf(Builder &builder, llvm::Argument &argument) {
  llvm::StringRef source = argument.getParent()
                               ->getAttributes()
                               .getParamAttr(argument.getArgNo(), sourceAttribute)
                               .getValueAsString();
  Spelling spelling(source);
  llvm::Type *type = argument.getType();
  if (spelling.name() != "Argument")
    return callSpirv(builder, source, type);
  if (type->isPointerTy() && !argument.hasByValAttr())
    return builder.CreateIntToPtr(callSpirv(builder, source, builder.getInt64Ty()), type);
  if (!argument.hasByValAttr())
    return builder.CreateLoad(type, copyArgument(builder, spelling.number(1), type, {}));
  llvm::Value *copy = copyArgument(builder, spelling.number(1), argument.getParamByValType(),
                                   argument.getParamAlign());
  argument.removeAttr(llvm::Attribute::ByVal);
  return builder.CreatePointerBitCastOrAddrSpaceCast(copy, type);
}

/// Nothing changes what a kernel only reads through a `restrict` pointer.
void markUnchanging(llvm::Function &body) {
  llvm::DenseSet<const llvm::Value *> unchanging;
  for (const llvm::Argument &argument : body.args())
    if (argument.hasNoAliasAttr() && isOnlyRead(argument))
      unchanging.insert(&argument);
  for (llvm::Instruction &instruction : llvm::instructions(body))
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
        load && load->isSimple() &&
        unchanging.contains(llvm::getUnderlyingObject(load->getPointerOperand())))
      load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                        llvm::MDNode::get(body.getContext(), {}));
}

/// Inlining the body turns its `restrict` into metadata, which outlives the parameters.
void wrap(llvm::Function &body) {
  markUnchanging(body);
  llvm::LLVMContext &context = body.getContext();
  auto *entry = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(context), /*isVarArg=*/false),
      llvm::GlobalValue::ExternalLinkage, "", body.getParent());
  entry->takeName(&body);
  entry->setCallingConv(body.getCallingConv());
  entry->addFnAttrs(llvm::AttrBuilder(context, body.getAttributes().getFnAttrs()));
  entry->removeFnAttr(llvm::Attribute::AlwaysInline);
  body.setName(programPrefix + "_body");
  body.setLinkage(llvm::GlobalValue::InternalLinkage);
  body.setCallingConv(llvm::CallingConv::C);
  alwaysInline(body);

  Builder builder(llvm::BasicBlock::Create(context, "", entry));
  if (llvm::DISubprogram *lines = body.getSubprogram()) {
    entry->setSubprogram(llvm::MDNode::replaceWithDistinct(lines->clone()));
    builder.SetCurrentDebugLocation(llvm::DILocation::get(context, 0, 0, entry->getSubprogram()));
  }
  llvm::SmallVector<llvm::Value *> arguments;
  for (llvm::Argument &argument : body.args())
    arguments.push_back(valueOf(builder, argument));
  builder.CreateCall(&body, arguments);
  builder.CreateRetVoid();
}

llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &module) {
  return llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(module, isKernel)));
}

} // namespace

void bindArguments(llvm::Module &module) {
  for (llvm::Function *kernel : kernelsOf(module))
    wrap(*kernel);
}

void separateKernels(llvm::Module &module) {
  llvm::DenseSet<llvm::Function *> taken;
  for (llvm::Function *kernel : kernelsOf(module)) {
    llvm::SmallVector<llvm::Function *> functions = functionsOf(*kernel);
    llvm::ValueToValueMapTy copies;
    for (llvm::Function *&function : functions)
      if (!taken.insert(function).second) {
        llvm::ValueToValueMapTy values;
        llvm::Function *copy = llvm::CloneFunction(function, values);
        copies[std::exchange(function, copy)] = copy;
      }
    for (llvm::Function *function : functions)
      for (llvm::Instruction &instruction : llvm::instructions(*function))
        if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction))
          if (llvm::Value *copy = copies.lookup(call->getCalledOperand()))
            call->setCalledOperand(copy);
  }
}

} // namespace clc::vulkan
