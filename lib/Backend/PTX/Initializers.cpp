// Makes each variable what PTX can declare: plain bytes, or words and addresses.

#include "Backend/Lift/InitialBytes.h"
#include "Backend/PTX/Passes.h"
#include "Support/Limits.h"

#include <llvm/Support/Endian.h>

namespace clc::ptx {
namespace {

constexpr std::uint64_t wordSize = 8;

/// The text takes up to five characters for a byte.
constexpr std::uint64_t largestInitializer = limits::moduleSize / 8;

llvm::Constant *asWords(const InitialBytes &image, llvm::LLVMContext &context) {
  llvm::IRBuilder<> builder(context);
  std::vector<llvm::Constant *> words;
  for (std::uint64_t offset = 0; offset < image.bytes.size(); offset += wordSize) {
    words.push_back(builder.getInt64(llvm::support::endian::read64le(&image.bytes[offset])));
    if (auto base = image.bases.find(offset); base != image.bases.end())
      words.back() =
          llvm::ConstantExpr::getGetElementPtr(builder.getInt8Ty(), base->second, words.back());
  }
  return llvm::ConstantStruct::getAnon(words);
}

void flatten(llvm::GlobalVariable &variable, const PassOptions &options) {
  const llvm::DataLayout &layout = variable.getParent()->getDataLayout();
  llvm::LLVMContext &context = variable.getContext();
  std::uint64_t size = layout.getTypeAllocSize(variable.getValueType());
  llvm::Align alignment =
      layout.getValueOrABITypeAlignment(variable.getAlign(), variable.getValueType());
  llvm::Type *plain = llvm::ArrayType::get(llvm::Type::getInt8Ty(context), size);
  llvm::Constant *initializer = variable.getInitializer();
  if (llvm::isa<llvm::UndefValue>(initializer)) {
    initializer = llvm::UndefValue::get(plain);
  } else if (initializer->isNullValue()) {
    initializer = llvm::Constant::getNullValue(plain);
  } else {
    if (size > largestInitializer)
      return options.reportProblem(variable, "has an initializer of " + llvm::Twine(size) +
                                                 " bytes, and the limit for PTX is " +
                                                 llvm::Twine(largestInitializer));
    InitialBytes image(layout, llvm::alignTo(size, wordSize));
    if (!image.put(*initializer, 0))
      return options.reportProblem(
          variable, "has an initializer that computes with an address, which PTX can't");
    if (llvm::any_of(image.bases, [](auto base) { return base.first % wordSize != 0; }))
      return options.reportProblem(variable,
                                   "has an address in a packed struct, which PTX can't initialize");
    if (image.bases.empty()) {
      image.bytes.resize(size);
      initializer = llvm::ConstantDataArray::get(context, image.bytes);
    } else {
      alignment = std::max(alignment, llvm::Align(wordSize));
      initializer = asWords(image, context);
    }
  }
  variable.setAlignment(alignment);
  transforms::retypeVariable(variable, initializer->getType(), initializer);
}

} // namespace

void flattenVariables(llvm::Module &module, const PassOptions &options) {
  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(module.globals()))
    flatten(variable, options);
}

} // namespace clc::ptx
