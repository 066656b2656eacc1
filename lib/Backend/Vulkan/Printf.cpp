// A call of printf writes a record: the id of its format, and then its arguments in whole words.

#include "Backend/Vulkan/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace clc::vulkan {
namespace {

using Sizes = llvm::SmallVector<unsigned>;

struct Text {
  llvm::Value *address;
  llvm::StringRef characters;
};

/// The strings that a pointer may be. If it can't be traced, that is any of the module's.
llvm::SmallVector<Text> textsOf(llvm::Value *pointer, llvm::Module &module) {
  llvm::SmallVector<Text> texts;
  auto add = [&](llvm::Value *address) {
    llvm::StringRef characters;
    bool isText = llvm::getConstantStringInfo(address, characters);
    if (isText)
      texts.push_back({address, characters});
    return isText;
  };
  if (add(pointer))
    return texts;
  for (llvm::GlobalVariable &variable : module.globals())
    if (llvm::Type *type = variable.getValueType(); variable.getType() == pointer->getType() &&
                                                    type->isArrayTy() &&
                                                    type->getArrayElementType()->isIntegerTy(8))
      add(&variable);
  return texts;
}

llvm::Value *idOf(Builder &builder, llvm::Value *pointer, const Sizes &sizes) {
  llvm::Module &module = *builder.GetInsertBlock()->getModule();
  llvm::LLVMContext &context = module.getContext();
  llvm::NamedMDNode &known = *module.getOrInsertNamedMetadata(printfMetadata);
  auto add = [&](llvm::StringRef characters) {
    known.addOperand(llvm::MDNode::get(
        context, {llvm::MDString::get(context, characters), numbersAsMetadata(context, sizes)}));
    return builder.getInt32(known.getNumOperands() - 1);
  };
  llvm::Value *id = nullptr;
  for (auto [address, characters] : textsOf(pointer, module))
    id = id ? builder.CreateSelect(builder.CreateICmpEQ(pointer, address), add(characters), id)
            : add(characters);
  return id ? id : add("");
}

/// The letter that ends each conversion.
std::string conversionsOf(llvm::StringRef format) {
  const llvm::Regex specifier("^([^%]|%%)*%[-+ #0-9.vhljzt]*([a-zA-Z])");
  std::string letters;
  for (llvm::SmallVector<llvm::StringRef> parts; specifier.match(format, &parts);
       format = format.drop_front(parts[0].size()))
    letters += parts[2];
  return letters;
}

/// A float that the call has promoted must not make the kernel need doubles.
llvm::Value *unpromoted(llvm::Value *value) {
  if (auto *extension = llvm::dyn_cast<llvm::FPExtInst>(value);
      extension && value->getType()->isDoubleTy()) {
    Builder builder(extension);
    return builder.CreateFPExt(extension->getOperand(0), builder.getFloatTy());
  }
  return value;
}

llvm::Value *writeRecord(Builder &builder, llvm::CallInst &call) {
  llvm::StringRef format;
  bool isKnown = llvm::getConstantStringInfo(call.getArgOperand(0), format);
  std::string conversions = conversionsOf(format);
  const llvm::DataLayout &layout = call.getModule()->getDataLayout();
  llvm::SmallVector<llvm::Value *> values;
  Sizes sizes;
  unsigned words = 1;
  for (llvm::Value *value : llvm::drop_begin(call.args())) {
    if (isKnown && values.size() == conversions.size())
      break;
    bool isText = isKnown ? conversions[values.size()] == 's' && value->getType()->isPointerTy()
                          : value->getType() == builder.getPtrTy(ConstSpace);
    values.push_back(isText ? idOf(builder, value, {}) : unpromoted(value));
    sizes.push_back(llvm::alignTo(layout.getTypeAllocSize(values.back()->getType()), 4));
    words += sizes.back() / 4;
  }
  llvm::Value *id = idOf(builder, call.getArgOperand(0), sizes);

  llvm::Value *buffer = launchAddress(builder, "Printf");
  llvm::Value *start =
      builder.CreateAtomicRMW(llvm::AtomicRMWInst::Add, buffer, builder.getInt32(words), {},
                              llvm::AtomicOrdering::Monotonic);
  llvm::Value *record = builder.CreateGEP(builder.getInt32Ty(), buffer,
                                          builder.CreateZExt(start, builder.getInt64Ty()));
  auto enterIfFits = [&](unsigned count) {
    builder.SetInsertPoint(&call);
    llvm::Value *fits =
        builder.CreateICmpULT(start, builder.getInt32(printfBufferBytes / 4 - count));
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(fits, &call, /*Unreachable=*/false));
    return fits;
  };
  auto store = [&](llvm::Value *value, unsigned offset) {
    builder.CreateAlignedStore(
        value, builder.CreateConstGEP1_32(builder.getInt8Ty(), record, offset), llvm::Align(4));
  };
  // By the id alone, the host sees that the last record is cut off.
  enterIfFits(1);
  store(id, 4);
  llvm::Value *fits = enterIfFits(words);
  unsigned offset = 8;
  for (auto [value, size] : llvm::zip(values, sizes))
    store(value, std::exchange(offset, offset + size));
  builder.SetInsertPoint(&call);
  return builder.CreateSExt(builder.CreateNot(fits), call.getType());
}

} // namespace

void lowerPrintf(llvm::Module &module) {
  llvm::Function *declaration = module.getFunction(printfName);
  if (!declaration)
    return;
  auto isPrintf = [&](const llvm::Instruction &instruction) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return call && call->getCalledOperand() == declaration;
  };
  for (llvm::Function &function : module)
    rewriteEach(function, isPrintf, [](Builder &builder, llvm::Instruction &call) {
      return writeRecord(builder, llvm::cast<llvm::CallInst>(call));
    });
  declaration->eraseFromParent();
}

} // namespace clc::vulkan
