#include "Backend/Lift/Collective.h"

namespace clc::lift {
namespace {

using enum spv::Op;
using Binary = llvm::Instruction::BinaryOps;

constexpr Binary noOperator = Binary::BinaryOpsEnd;
constexpr Combination combinations[] = {
    {OpGroupIAdd, OpGroupNonUniformIAdd, Binary::Add},
    {OpGroupFAdd, OpGroupNonUniformFAdd, Binary::FAdd},
    {OpGroupIMulKHR, OpGroupNonUniformIMul, Binary::Mul},
    {OpGroupFMulKHR, OpGroupNonUniformFMul, Binary::FMul},
    {OpGroupBitwiseAndKHR, OpGroupNonUniformBitwiseAnd, Binary::And},
    {OpGroupBitwiseOrKHR, OpGroupNonUniformBitwiseOr, Binary::Or},
    {OpGroupBitwiseXorKHR, OpGroupNonUniformBitwiseXor, Binary::Xor},
    {OpGroupLogicalAndKHR, OpGroupNonUniformLogicalAnd, Binary::And},
    {OpGroupLogicalOrKHR, OpGroupNonUniformLogicalOr, Binary::Or},
    {OpGroupLogicalXorKHR, OpGroupNonUniformLogicalXor, Binary::Xor},
    {OpGroupSMin, OpGroupNonUniformSMin, noOperator, llvm::Intrinsic::smin},
    {OpGroupUMin, OpGroupNonUniformUMin, noOperator, llvm::Intrinsic::umin},
    {OpGroupFMin, OpGroupNonUniformFMin, noOperator, llvm::Intrinsic::minnum},
    {OpGroupSMax, OpGroupNonUniformSMax, noOperator, llvm::Intrinsic::smax},
    {OpGroupUMax, OpGroupNonUniformUMax, noOperator, llvm::Intrinsic::umax},
    {OpGroupFMax, OpGroupNonUniformFMax, noOperator, llvm::Intrinsic::maxnum}};

} // namespace

llvm::Value *toBits(Builder &builder, llvm::Value *value) {
  llvm::Type *integer = builder.getIntNTy(value->getType()->getScalarSizeInBits());
  return builder.CreateZExt(builder.CreateBitCast(value, integer), builder.getInt64Ty());
}

llvm::Value *fromBits(Builder &builder, llvm::Value *bits, llvm::Type *type) {
  return builder.CreateBitCast(
      builder.CreateTrunc(bits, builder.getIntNTy(type->getScalarSizeInBits())), type);
}

llvm::Constant *identityOf(const Combination &combination, llvm::Type *type) {
  switch (combination.intrinsic) {
  case llvm::Intrinsic::not_intrinsic:
    return llvm::ConstantExpr::getBinOpIdentity(combination.binary, type,
                                                /*AllowRHSConstant=*/false,
                                                /*NSZ=*/true);
  case llvm::Intrinsic::minnum:
  case llvm::Intrinsic::maxnum:
    return llvm::ConstantFP::getInfinity(type, combination.intrinsic == llvm::Intrinsic::maxnum);
  case llvm::Intrinsic::smin:
    return llvm::ConstantInt::get(type, llvm::APInt::getSignedMaxValue(type->getIntegerBitWidth()));
  case llvm::Intrinsic::smax:
    return llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getIntegerBitWidth()));
  case llvm::Intrinsic::umin:
    return llvm::Constant::getAllOnesValue(type);
  default:
    return llvm::Constant::getNullValue(type);
  }
}

llvm::Function *makeCombiner(llvm::Module &module, const Combination &combination,
                             llvm::Type *type) {
  llvm::Type *bits = llvm::Type::getInt64Ty(module.getContext());
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(bits, {bits, bits}, /*isVarArg=*/false),
      llvm::GlobalValue::InternalLinkage, programPrefix + "_combine", module);
  Builder builder(llvm::BasicBlock::Create(module.getContext(), "", function));
  llvm::Value *left = fromBits(builder, function->getArg(0), type);
  llvm::Value *right = fromBits(builder, function->getArg(1), type);
  builder.CreateRet(
      toBits(builder, combination.intrinsic
                          ? builder.CreateBinaryIntrinsic(combination.intrinsic, left, right)
                          : builder.CreateBinOp(combination.binary, left, right)));
  return function;
}

std::optional<Combination> Collective::combination() const {
  spv::Op opcode = instruction.opcode;
  if (isVote())
    return opcode == OpGroupAll ? Combination{opcode, OpGroupNonUniformLogicalAnd, Binary::And}
                                : Combination{opcode, OpGroupNonUniformLogicalOr, Binary::Or};
  for (const Combination &each : combinations)
    if (opcode == each.uniform || opcode == each.nonUniform)
      return each;
  return std::nullopt;
}

spv::GroupOperation Collective::kind() const {
  return isVote() ? spv::GroupOperation::Reduce : instruction.operand<spv::GroupOperation>(1);
}

llvm::Value *Collective::broadcastInGroup() {
  llvm::Value *id = operand(2);
  Values rest(3, builder.getInt32(0));
  reader.mapLanes(id->getType(), id, [&](Values &lane, unsigned dimension) {
    rest[dimension] = builder.CreateZExtOrTrunc(lane[0], builder.getInt32Ty());
    return lane[0];
  });
  rest.push_back(scratch());
  return onBits("broadcastInGroup", operand(1), rest);
}

llvm::Value *Collective::copy() {
  llvm::Type *element = reader.pointee(instruction.operand(1));
  bool isToLocal = operand(1)->getType()->getPointerAddressSpace() == SharedSpace;
  auto generic = [&](std::size_t position) {
    return builder.CreatePointerBitCastOrAddrSpaceCast(operand(position), builder.getPtrTy());
  };
  llvm::Value *one = builder.getInt64(1);
  callLibrary(builder, "copyInGroup", builder.getVoidTy(),
              {generic(1), isToLocal ? one : operand(4), generic(2), isToLocal ? operand(4) : one,
               operand(3), builder.getInt32(reader.layout().getTypeAllocSize(element)),
               builder.getInt32(reader.layout().getABITypeAlign(element).value())});
  return operand(5);
}

llvm::Value *Collective::onBits(const char *function, llvm::Value *value,
                                llvm::ArrayRef<llvm::Value *> rest) {
  llvm::Type *type = value->getType()->getScalarType();
  return reader.mapLanes(value->getType(), value, [&](Values &lane, unsigned) {
    Values arguments = {toBits(builder, lane[0]),
                        builder.getInt1(type->getScalarSizeInBits() > 32)};
    llvm::append_range(arguments, rest);
    return fromBits(builder, callLibrary(builder, function, builder.getInt64Ty(), arguments), type);
  });
}

llvm::Value *Collective::scratch() {
  std::string name = (programPrefix + "_scratch").str();
  if (llvm::GlobalVariable *known = reader.output.getNamedGlobal(name))
    return known;
  auto *type = llvm::ArrayType::get(builder.getInt64Ty(), 32);
  return new llvm::GlobalVariable(reader.output, type, /*isConstant=*/false,
                                  llvm::GlobalValue::InternalLinkage, llvm::UndefValue::get(type),
                                  name, nullptr, llvm::GlobalValue::NotThreadLocal, SharedSpace);
}

} // namespace clc::lift
