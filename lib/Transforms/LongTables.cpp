// A SPIR-V instruction has at most 65,535 words, and a constant array takes one for each element.
// Longer ones become structs of shorter arrays, which lie in memory just the same.

#include "Transforms/Passes.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

constexpr std::size_t longestArray = 65000;

bool holdsLongArray(const llvm::Type *type) {
  if (type->isArrayTy() && type->getArrayNumElements() > longestArray)
    return true;
  return type->isAggregateType() && llvm::any_of(type->subtypes(), holdsLongArray);
}

/// As bytes, since a constant for each element costs more than parsing it did.
llvm::Constant *splitData(const llvm::ConstantDataArray &data) {
  std::size_t size = data.getElementByteSize();
  std::vector<llvm::Constant *> pieces;
  for (llvm::StringRef rest = data.getRawDataValues(); !rest.empty();) {
    llvm::StringRef piece = rest.take_front(longestArray * size);
    pieces.push_back(
        llvm::ConstantDataArray::getRaw(piece, piece.size() / size, data.getElementType()));
    rest = rest.drop_front(piece.size());
  }
  return llvm::ConstantStruct::getAnon(pieces);
}

llvm::Constant *split(llvm::Constant *constant) {
  llvm::Type *type = constant->getType();
  if (!holdsLongArray(type) || constant->isNullValue() || llvm::isa<llvm::UndefValue>(constant))
    return constant;
  if (const auto *data = llvm::dyn_cast<llvm::ConstantDataArray>(constant))
    return splitData(*data);
  std::vector<llvm::Constant *> elements;
  while (llvm::Constant *element = constant->getAggregateElement(elements.size()))
    elements.push_back(split(element));
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type))
    return llvm::ConstantStruct::getAnon(elements, record->isPacked());
  if (holdsLongArray(type->getArrayElementType()))
    return llvm::ConstantStruct::getAnon(elements);

  std::vector<llvm::Constant *> pieces;
  for (llvm::ArrayRef<llvm::Constant *> rest = elements; !rest.empty();) {
    llvm::ArrayRef<llvm::Constant *> piece = rest.take_front(longestArray);
    pieces.push_back(llvm::ConstantArray::get(
        llvm::ArrayType::get(type->getArrayElementType(), piece.size()), piece));
    rest = rest.drop_front(piece.size());
  }
  return llvm::ConstantStruct::getAnon(pieces);
}

} // namespace

void splitLongTables(llvm::Module &module) {
  for (llvm::GlobalVariable &table : llvm::make_early_inc_range(module.globals())) {
    if (!table.hasInitializer())
      continue;
    llvm::Constant *pieces = split(table.getInitializer());
    if (pieces != table.getInitializer())
      retypeVariable(table, pieces->getType(), pieces);
  }
}

} // namespace clc::transforms
