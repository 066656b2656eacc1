#include "Backend/Vulkan/Write/Output.h"

namespace clc::vulkan {
namespace {

using enum spv::Op;

} // namespace

Id Output::add(spv::Op opcode, Operands operands, Id type) {
  module.globals.push_back({opcode, type, module.newId(), std::move(operands)});
  return module.globals.back().result;
}

Id Output::declare(spv::Op opcode, const Operands &operands, Id type) {
  std::vector<spirv::Word> key = {static_cast<spirv::Word>(opcode), type};
  for (const Operand &operand : operands)
    key.push_back(operand.word);
  Id &id = declared[key];
  return id ? id : id = add(opcode, operands, type);
}

void Output::decorate(Id id, spv::Decoration kind, const Operands &values) {
  Operands operands = {idOperand(id), literal(kind)};
  llvm::append_range(operands, values);
  module.decorations.push_back({OpDecorate, 0, 0, std::move(operands)});
}

void Output::name(Id id, std::string_view text) {
  module.names.emplace_back(spirv::Instruction{spv::Op::OpName, 0, 0, {idOperand(id)}})
      .appendString(text);
}

Id Output::string(std::string_view text) {
  Id &id = strings[std::string(text)];
  if (!id)
    module.strings.emplace_back(spirv::Instruction{OpString, 0, id = module.newId()})
        .appendString(text);
  return id;
}

Id Output::import(std::string_view set) {
  for (const spirv::Instruction &known : module.extInstImports)
    if (known.string(0) == set)
      return known.result;
  module.extInstImports.emplace_back(spirv::Instruction{OpExtInstImport, 0, module.newId()})
      .appendString(set);
  return module.extInstImports.back().result;
}

Id Output::typeOf(llvm::Type *type, bool isSigned) {
  if (type->isVoidTy() || type->isIntegerTy(1))
    return declare(type->isVoidTy() ? OpTypeVoid : OpTypeBool, {});
  if (type->isVectorTy())
    return vectorOf(typeOf(type->getScalarType(), isSigned), laneCount(type));
  if (type->isStructTy() || type->isFunctionTy()) {
    Operands members;
    for (llvm::Type *member : type->subtypes())
      members.push_back(idOperand(typeOf(member)));
    return declare(type->isStructTy() ? OpTypeStruct : OpTypeFunction, members);
  }
  unsigned bits = type->getScalarSizeInBits();
  if (type->isIntegerTy()) {
    if (bits != 32)
      need(bits == 8 ? NeedId::Int8 : bits == 16 ? NeedId::Int16 : NeedId::Int64);
    return declare(OpTypeInt, {literal(bits), literal(isSigned)});
  }
  if (bits != 32)
    need(bits == 16 ? NeedId::Half : NeedId::Double);
  need(bits == 16 ? NeedId::ExactHalf : bits == 32 ? NeedId::ExactFloat : NeedId::ExactDouble);
  return declare(OpTypeFloat, {literal(bits)});
}

Id Output::vectorOf(Id scalar, unsigned lanes) {
  return declare(OpTypeVector, {idOperand(scalar), literal(lanes)});
}

Id Output::pointerTo(Id type, spv::StorageClass storage) {
  return declare(OpTypePointer, {literal(storage), idOperand(type)});
}

Id Output::blockOf(Id member, std::optional<spv::Decoration> access) {
  Id &id = declared[{0, member, static_cast<spirv::Word>(access.value_or(spv::Decoration::Block))}];
  if (id)
    return id;
  id = add(OpTypeStruct, {idOperand(member)});
  decorate(id, spv::Decoration::Block);
  module.decorations.push_back(
      {OpMemberDecorate,
       0,
       0,
       {idOperand(id), literal(0), literal(spv::Decoration::Offset), literal(0)}});
  if (access)
    module.decorations.push_back(
        {OpMemberDecorate, 0, 0, {idOperand(id), literal(0), literal(*access)}});
  return id;
}

Id Output::variable(Id type, spv::StorageClass storage) {
  return add(OpVariable, {literal(storage)}, pointerTo(type, storage));
}

Id Output::constant(const llvm::Constant &value) {
  Id type = typeOf(value.getType());
  if (llvm::isa<llvm::UndefValue, llvm::ConstantAggregateZero>(value))
    return declare(OpConstantNull, {}, type);
  if (value.getType()->isIntegerTy(1))
    return declare(value.isNullValue() ? OpConstantFalse : OpConstantTrue, {}, type);
  if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(&value))
    return declare(OpConstant, literalsOf(integer->getValue()), type);
  if (const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&value))
    return declare(OpConstant, literalsOf(real->getValueAPF().bitcastToAPInt()), type);
  Operands members;
  while (const llvm::Constant *member = value.getAggregateElement(members.size()))
    members.push_back(idOperand(constant(*member)));
  return declare(OpConstantComposite, members, type);
}

Operands literalsOf(const llvm::APInt &bits, bool isSigned) {
  std::uint64_t number = isSigned ? bits.getSExtValue() : bits.getZExtValue();
  Operands words = {literal(number), literal(number >> 32)};
  words.resize(llvm::divideCeil(bits.getBitWidth(), 32));
  return words;
}

} // namespace clc::vulkan
