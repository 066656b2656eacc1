// Makes variables such that LLVM prints their bytes in the right places: each becomes plain bytes,
// or words and addresses.

#include "Backend/PTX/Passes.h"
#include "Support/Limits.h"

#include <llvm/IR/Operator.h>

#include <map>

namespace clc::ptx {
namespace {

constexpr std::uint64_t wordSize = 8;

/// The text takes up to five characters for a byte.
constexpr std::uint64_t largestInitializer = limits::moduleSize / 8;

/// A number, or that many bytes from the start of a variable.
struct Scalar {
  llvm::GlobalVariable *base = nullptr;
  std::uint64_t number = 0;
};

/// A global address is its own generic one, and no variable starts with any other generic address.
std::optional<Scalar> evaluate(llvm::Value &value, const llvm::DataLayout &layout) {
  if (auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&value))
    return Scalar{variable};
  if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&value))
    return Scalar{nullptr, number->getZExtValue()};
  if (llvm::isa<llvm::ConstantPointerNull>(value))
    return Scalar();
  auto *operation = llvm::dyn_cast<llvm::ConstantExpr>(&value);
  std::optional<Scalar> first =
      operation ? evaluate(*operation->getOperand(0), layout) : std::nullopt;
  if (!first || (first->base && layout.getTypeStoreSize(value.getType()) != wordSize))
    return std::nullopt;
  if (operation->isCast())
    return first;
  if (const auto *address = llvm::dyn_cast<llvm::GEPOperator>(operation)) {
    llvm::APInt offset(64, first->number);
    if (!address->accumulateConstantOffset(layout, offset))
      return std::nullopt;
    return Scalar{first->base, offset.getZExtValue()};
  }
  bool adds = operation->getOpcode() == llvm::Instruction::Add;
  if (!adds && operation->getOpcode() != llvm::Instruction::Sub)
    return std::nullopt;
  std::optional<Scalar> second = evaluate(*operation->getOperand(1), layout);
  if (!second || (second->base && (adds || second->base != first->base)))
    return std::nullopt;
  return Scalar{second->base ? nullptr : first->base,
                adds ? first->number + second->number : first->number - second->number};
}

class Image {
public:
  Image(const llvm::DataLayout &layout, std::uint64_t size)
      : layout(layout), bytes(llvm::alignTo(size, wordSize)) {}

  /// Returns what is wrong with the value, or null.
  const char *put(llvm::Constant &value, std::uint64_t offset) {
    if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value))
      return nullptr;
    if (const auto *numbers = llvm::dyn_cast<llvm::ConstantDataSequential>(&value)) {
      llvm::copy(numbers->getRawDataValues(), &bytes[offset]);
      return nullptr;
    }
    if (llvm::isa<llvm::ConstantAggregate>(value))
      return putMembers(value, offset);
    const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&value);
    std::optional<Scalar> scalar =
        real ? Scalar{nullptr, real->getValueAPF().bitcastToAPInt().getZExtValue()}
             : evaluate(value, layout);
    if (!scalar)
      return "has an initializer that computes with an address, which PTX can't";
    if (scalar->base && offset % wordSize != 0)
      return "has an address in a packed struct, which PTX can't initialize";
    if (scalar->base)
      bases[offset] = scalar->base;
    std::memcpy(&bytes[offset], &scalar->number, layout.getTypeStoreSize(value.getType()));
    return nullptr;
  }

  bool hasAddresses() const { return !bases.empty(); }

  llvm::Constant *asBytes(llvm::LLVMContext &context, std::uint64_t size) const {
    return llvm::ConstantDataArray::get(context, llvm::ArrayRef<std::uint8_t>(bytes.data(), size));
  }

  llvm::Constant *asWords(llvm::LLVMContext &context) const {
    llvm::IRBuilder<> builder(context);
    std::vector<llvm::Constant *> words;
    for (std::uint64_t offset = 0; offset < bytes.size(); offset += wordSize) {
      words.push_back(builder.getInt64(llvm::support::endian::read64le(&bytes[offset])));
      if (auto base = bases.find(offset); base != bases.end())
        words.back() =
            llvm::ConstantExpr::getGetElementPtr(builder.getInt8Ty(), base->second, words.back());
    }
    return llvm::ConstantStruct::getAnon(words);
  }

private:
  const char *putMembers(llvm::Constant &whole, std::uint64_t offset) {
    auto *record = llvm::dyn_cast<llvm::StructType>(whole.getType());
    for (unsigned i = 0; i < whole.getNumOperands(); ++i) {
      llvm::Constant *member = whole.getAggregateElement(i);
      std::uint64_t start = record ? layout.getStructLayout(record)->getElementOffset(i)
                                   : i * layout.getTypeAllocSize(member->getType());
      if (const char *problem = put(*member, offset + start))
        return problem;
    }
    return nullptr;
  }

  const llvm::DataLayout &layout;
  std::vector<std::uint8_t> bytes;
  std::map<std::uint64_t, llvm::GlobalVariable *> bases; ///< By the offset of the address.
};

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
    Image image(layout, size);
    if (const char *problem = image.put(*initializer, 0))
      return options.reportProblem(variable, problem);
    if (image.hasAddresses())
      alignment = std::max(alignment, llvm::Align(wordSize));
    initializer = image.hasAddresses() ? image.asWords(context) : image.asBytes(context, size);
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
