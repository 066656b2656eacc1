// What work-groups and sub-groups do together. A sub-group is a warp. The library moves all values
// as 64 bits, and is told whether the upper half counts and how two of them combine.

#include "Backend/Lift/Collective.h"
#include "Backend/PTX/Target.h"

namespace clc::ptx {
namespace {

using enum spv::Op;

class WarpCollective : public Collective {
public:
  using Collective::Collective;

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
    if (!isOfSubGroup)
      rest.push_back(scratch());
    return onBits(isOfSubGroup ? "combineWarp" : "combineGroup", value, rest);
  }

  llvm::Value *broadcast() {
    if (isOfSubGroup)
      return onBits("broadcastInWarp", operand(1), number(2));
    return broadcastInGroup();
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
  WarpCollective group(reader, instruction);
  spv::Op opcode = instruction.opcode;
  if (std::optional<Combination> combination = group.combination())
    return group.combine(*combination, group.kind(), group.combined());
  switch (opcode) {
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
