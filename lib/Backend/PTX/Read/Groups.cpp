// What work-groups and sub-groups do together. A sub-group is a warp. The library moves all values
// as 64 bits, and is told whether the upper half counts and how two of them combine.

#include "Backend/PTX/Read/Reader.h"

namespace clc::ptx {
namespace {

using enum spv::Op;
using Builder = llvm::IRBuilder<>;
using Binary = llvm::Instruction::BinaryOps;

struct Combination {
  spv::Op uniform;
  spv::Op nonUniform;
  Binary binary; ///< Unless there is an intrinsic.
  llvm::Intrinsic::ID intrinsic = llvm::Intrinsic::not_intrinsic;
};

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

/// An instruction whose first operand is its scope.
class Collective {
public:
  Collective(Reader &reader, const Instruction &instruction)
      : reader(reader), builder(reader.builder), instruction(instruction),
        isOfWarp(reader.index.constantValue(instruction.operand(0)) ==
                 static_cast<unsigned>(spv::Scope::Subgroup)) {}

  llvm::Value *combine(const Combination &combination, spv::GroupOperation kind,
                       llvm::Value *value) {
    llvm::Type *type = value->getType()->getScalarType();
    Values rest = {makeCombiner(reader.output, combination, type),
                   toBits(builder, identityOf(combination, type)),
                   builder.getInt32(static_cast<unsigned>(kind))};
    if (instruction.opcode == combination.nonUniform) {
      rest.push_back(kind == spv::GroupOperation::ClusteredReduce ? number(3)
                                                                  : builder.getInt32(32));
      return onBits("combineActive", value, rest);
    }
    if (!isOfWarp)
      rest.push_back(scratch());
    return onBits(isOfWarp ? "combineWarp" : "combineGroup", value, rest);
  }

  llvm::Value *broadcast() {
    if (isOfWarp)
      return onBits("broadcastInWarp", operand(1), number(2));
    llvm::Value *id = operand(2);
    Values rest(3, builder.getInt32(0));
    reader.mapLanes(id->getType(), id, [&](Values &lane, unsigned dimension) {
      rest[dimension] = builder.CreateZExtOrTrunc(lane[0], builder.getInt32Ty());
      return lane[0];
    });
    rest.push_back(scratch());
    return onBits("broadcastInGroup", operand(1), rest);
  }

  /// The library's `function` takes the value and the numbers after it.
  llvm::Value *shuffle(const char *function) {
    Values rest;
    for (std::size_t position = 2; position < instruction.operands.size(); ++position)
      rest.push_back(number(position));
    if (instruction.opcode == OpGroupNonUniformRotateKHR && rest.size() == 1)
      rest.push_back(builder.getInt32(32));
    return onBits(function, operand(1), rest);
  }

  llvm::Value *areAllEqual() {
    llvm::Value *value = operand(1);
    llvm::Value *isEqual = builder.getTrue();
    reader.mapLanes(
        value->getType(), {value, onBits("shuffleFirst", value, {})}, [&](Values &lane, unsigned) {
          auto predicate = value->getType()->isFPOrFPVectorTy() ? llvm::CmpInst::FCMP_OEQ
                                                                : llvm::CmpInst::ICMP_EQ;
          isEqual = builder.CreateAnd(isEqual, builder.CreateCmp(predicate, lane[0], lane[1]));
          return lane[0];
        });
    return call("all", isEqual);
  }

  /// Calls a function on ballots, of which only the first word counts.
  llvm::Value *onBallot(const char *function, std::size_t position, Values rest = {}) {
    rest.insert(rest.begin(), builder.CreateExtractElement(operand(position), std::uint64_t(0)));
    return call(function, rest);
  }

  llvm::Value *copy() {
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

  llvm::Value *call(const char *function, llvm::ArrayRef<llvm::Value *> arguments = {}) {
    return callLibrary(builder, function, reader.type(instruction.type), arguments);
  }
  llvm::Value *operand(std::size_t position) { return reader.operand(instruction, position); }
  llvm::Value *number(std::size_t position) {
    return builder.CreateZExtOrTrunc(operand(position), builder.getInt32Ty());
  }

private:
  llvm::Value *onBits(const char *function, llvm::Value *value,
                      llvm::ArrayRef<llvm::Value *> rest) {
    llvm::Type *type = value->getType()->getScalarType();
    return reader.mapLanes(value->getType(), value, [&](Values &lane, unsigned) {
      Values arguments = {toBits(builder, lane[0]),
                          builder.getInt1(type->getScalarSizeInBits() > 32)};
      llvm::append_range(arguments, rest);
      return fromBits(builder, callLibrary(builder, function, builder.getInt64Ty(), arguments),
                      type);
    });
  }

  /// Local memory with a place for each warp of the largest work-group.
  llvm::Value *scratch() {
    std::string name = (programPrefix + "_scratch").str();
    if (llvm::GlobalVariable *known = reader.output.getNamedGlobal(name))
      return known;
    auto *type = llvm::ArrayType::get(builder.getInt64Ty(), 32);
    return new llvm::GlobalVariable(reader.output, type, /*isConstant=*/false,
                                    llvm::GlobalValue::InternalLinkage, llvm::UndefValue::get(type),
                                    name, nullptr, llvm::GlobalValue::NotThreadLocal, SharedSpace);
  }

  Reader &reader;
  Builder &builder;
  const Instruction &instruction;
  bool isOfWarp;
};

llvm::Value *readClock(Reader &reader, const Instruction &instruction) {
  bool isOfDevice = reader.index.constantValue(instruction.operand(0)) ==
                    static_cast<unsigned>(spv::Scope::Device);
  llvm::Value *time = callAssembly(
      reader.builder, isOfDevice ? "mov.u64 $0, %globaltimer;" : "mov.u64 $0, %clock64;",
      reader.builder.getInt64Ty(), {}, Effects::Some);
  return reader.builder.CreateBitCast(time, reader.type(instruction.type));
}

} // namespace

llvm::Value *readGroup(Reader &reader, const Instruction &instruction) {
  Collective group(reader, instruction);
  spv::Op opcode = instruction.opcode;
  for (const Combination &combination : combinations)
    if (opcode == combination.uniform || opcode == combination.nonUniform)
      return group.combine(combination, instruction.operand<spv::GroupOperation>(1),
                           group.operand(2));
  switch (opcode) {
  case OpGroupAll:
  case OpGroupAny:
    return group.combine({opcode, OpNop, opcode == OpGroupAll ? Binary::And : Binary::Or},
                         spv::GroupOperation::Reduce, group.operand(1));
  case OpGroupBroadcast:
    return group.broadcast();
  case OpGroupAsyncCopy:
    return group.copy();
  case OpGroupWaitEvents:
    return callLibrary(reader.builder, "barrier", reader.builder.getVoidTy());
  case OpGroupNonUniformElect:
    return group.call("elect");
  case OpGroupNonUniformAll:
    return group.call("all", group.operand(1));
  case OpGroupNonUniformAny:
    return group.call("any", group.operand(1));
  case OpGroupNonUniformAllEqual:
    return group.areAllEqual();
  case OpGroupNonUniformBroadcast:
  case OpGroupNonUniformShuffle:
    return group.shuffle("shuffle");
  case OpGroupNonUniformBroadcastFirst:
    return group.shuffle("shuffleFirst");
  case OpGroupNonUniformShuffleXor:
    return group.shuffle("shuffleXor");
  case OpGroupNonUniformShuffleUp:
    return group.shuffle("shuffleUp");
  case OpGroupNonUniformShuffleDown:
    return group.shuffle("shuffleDown");
  case OpGroupNonUniformRotateKHR:
    return group.shuffle("rotateLanes");
  case OpGroupNonUniformBallot:
    return group.call("ballot", group.operand(1));
  case OpGroupNonUniformInverseBallot:
    return group.onBallot("hasOwnBit", 1);
  case OpGroupNonUniformBallotBitExtract:
    return group.onBallot("hasBit", 1, {group.number(2)});
  case OpGroupNonUniformBallotBitCount:
    return group.onBallot("countBits", 2, {reader.builder.getInt32(instruction.operand(1))});
  case OpGroupNonUniformBallotFindLSB:
    return group.onBallot("lowestBit", 1);
  case OpGroupNonUniformBallotFindMSB:
    return group.onBallot("highestBit", 1);
  case OpReadClockKHR:
    return readClock(reader, instruction);
  default:
    return nullptr;
  }
}

} // namespace clc::ptx
