// Makes the initializers of variables such that LLVM prints their bytes in the right places.

#include "Backend/PTX/Passes.h"

namespace clc::ptx {
namespace {

/// With a fourth lane for each vector of three, which changes no offset.
llvm::Type *padded(llvm::Type *type) {
  if (const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type))
    return llvm::FixedVectorType::get(vector->getElementType(),
                                      llvm::PowerOf2Ceil(vector->getNumElements()));
  if (type->isArrayTy())
    return llvm::ArrayType::get(padded(type->getArrayElementType()), type->getArrayNumElements());
  const auto *record = llvm::dyn_cast<llvm::StructType>(type);
  if (!record)
    return type;
  llvm::SmallVector<llvm::Type *> members(llvm::map_range(record->elements(), padded));
  return llvm::StructType::get(type->getContext(), members, record->isPacked());
}

llvm::Constant *convert(llvm::Constant *value, llvm::Type *type) {
  if (value->getType() == type)
    return value;
  if (value->isNullValue())
    return llvm::Constant::getNullValue(type);
  std::vector<llvm::Constant *> parts;
  while (llvm::Constant *part = value->getAggregateElement(parts.size()))
    parts.push_back(convert(part, type->getContainedType(type->isStructTy() ? parts.size() : 0)));
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type))
    return llvm::ConstantStruct::get(record, parts);
  if (auto *array = llvm::dyn_cast<llvm::ArrayType>(type))
    return llvm::ConstantArray::get(array, parts);
  parts.push_back(llvm::Constant::getNullValue(type->getScalarType()));
  return llvm::ConstantVector::get(parts);
}

/// PTX writes a variable that holds addresses as an array of 64-bit words.
bool hasMisalignedAddress(const llvm::DataLayout &layout, llvm::Constant &value,
                          std::uint64_t offset) {
  if (!llvm::isa<llvm::ConstantAggregate>(value))
    return offset % 8 != 0 && value.needsRelocation();
  auto *record = llvm::dyn_cast<llvm::StructType>(value.getType());
  for (unsigned i = 0; i < value.getNumOperands(); ++i) {
    llvm::Constant *part = value.getAggregateElement(i);
    std::uint64_t start = record ? layout.getStructLayout(record)->getElementOffset(i)
                                 : i * layout.getTypeAllocSize(part->getType());
    if (hasMisalignedAddress(layout, *part, offset + start))
      return true;
  }
  return false;
}

} // namespace

void padInitializers(llvm::Module &module, const PassOptions &options) {
  const llvm::DataLayout &layout = module.getDataLayout();
  for (llvm::GlobalVariable &variable : llvm::make_early_inc_range(module.globals())) {
    llvm::Constant *initializer = variable.getInitializer();
    if (!llvm::isa<llvm::ConstantAggregate, llvm::ConstantDataVector>(initializer))
      continue;
    std::uint64_t size = layout.getTypeAllocSize(variable.getValueType());
    if (hasMisalignedAddress(layout, *initializer, size % 8 == 0 ? 0 : 1))
      options.reportProblem(variable,
                            "has an address in a packed struct, which PTX can't initialize");
    else if (llvm::Type *type = padded(variable.getValueType()); type != variable.getValueType())
      transforms::retypeVariable(variable, type, convert(initializer, type));
  }
}

} // namespace clc::ptx
