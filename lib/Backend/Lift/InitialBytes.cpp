#include "Backend/Lift/InitialBytes.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

#include <optional>

namespace clc::lift {
namespace {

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
  if (!first ||
      (first->base && layout.getTypeStoreSize(value.getType()) != layout.getPointerSize()))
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

} // namespace

bool InitialBytes::put(llvm::Constant &value, std::uint64_t offset) {
  if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value))
    return true;
  if (const auto *numbers = llvm::dyn_cast<llvm::ConstantDataSequential>(&value)) {
    llvm::copy(numbers->getRawDataValues(), &bytes[offset]);
    return true;
  }
  if (llvm::isa<llvm::ConstantAggregate>(value)) {
    auto *record = llvm::dyn_cast<llvm::StructType>(value.getType());
    for (unsigned i = 0; i < value.getNumOperands(); ++i) {
      llvm::Constant *member = value.getAggregateElement(i);
      std::uint64_t start = record ? layout.getStructLayout(record)->getElementOffset(i)
                                   : i * layout.getTypeAllocSize(member->getType());
      if (!put(*member, offset + start))
        return false;
    }
    return true;
  }
  const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&value);
  std::optional<Scalar> scalar =
      real ? Scalar{nullptr, real->getValueAPF().bitcastToAPInt().getZExtValue()}
           : evaluate(value, layout);
  if (!scalar)
    return false;
  if (scalar->base)
    bases[offset] = scalar->base;
  std::memcpy(&bytes[offset], &scalar->number, layout.getTypeStoreSize(value.getType()));
  return true;
}

} // namespace clc::lift
