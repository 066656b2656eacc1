// What work-groups and sub-groups do together. Vulkan has nearly all of it for sub-groups, and a
// work-group's result is made of theirs.

#include "Backend/Lift/Collective.h"
#include "Backend/Vulkan/Target.h"

#include <spirv-tools/libspirv.h>

namespace clc::vulkan {
namespace {

using enum spv::Op;

class SubGroups : public Collective {
public:
  using Collective::Collective;

  /// `rest` spells what follows the scope.
  llvm::Value *apply(spv::Op opcode, const llvm::Twine &rest, llvm::Type *result,
                     llvm::ArrayRef<llvm::Value *> operands) {
    return callSpirv(builder, spvOpcodeString(static_cast<spirv::Word>(opcode)) + (" c3" + rest),
                     result, operands, Effects::Some);
  }

  /// For an instruction that is the same in Vulkan.
  llvm::Value *keep(const llvm::Twine &rest, llvm::ArrayRef<llvm::Value *> operands) {
    return apply(instruction.opcode, rest, reader.type(instruction.type), operands);
  }

  /// Small types need a feature of their own, so they travel in a word.
  llvm::Value *shuffle(spv::Op opcode, llvm::Value *source = nullptr) {
    llvm::Type *type = reader.type(instruction.type);
    return reader.mapLanes(type, operand(1), [&](Values &lane, unsigned) {
      llvm::Type *word = builder.getIntNTy(std::max(32U, type->getScalarSizeInBits()));
      lane[0] = builder.CreateTrunc(toBits(builder, lane[0]), word);
      if (source)
        lane.push_back(source);
      return fromBits(builder, apply(opcode, source ? " $ $" : " $", word, lane),
                      type->getScalarType());
    });
  }

  llvm::Value *broadcast() {
    return isOfSubGroup ? shuffle(OpGroupNonUniformShuffle, number(2)) : broadcastInGroup();
  }

  llvm::Value *rotate() {
    llvm::Value *cluster = instruction.operands.size() > 3 ? number(3) : builder.getInt32(0);
    return shuffle(OpGroupNonUniformShuffle,
                   callLibrary(builder, "rotatedLane", builder.getInt32Ty(), {number(2), cluster}));
  }

  llvm::Value *areAllEqual() {
    llvm::Value *all = builder.getTrue();
    reader.mapLanes(operand(1)->getType(), operand(1), [&](Values &lane, unsigned) {
      all = builder.CreateAnd(all, keep(" $", widen(lane[0])));
      return lane[0];
    });
    return all;
  }

  llvm::Value *combine(const Combination &how, const VulkanTarget &device) {
    llvm::Value *values = combined();
    llvm::Type *type = values->getType()->getScalarType();
    return reader.mapLanes(values->getType(), values, [&](Values &lane, unsigned) {
      auto inSubGroup = [&](spv::GroupOperation which) {
        return type->isIntegerTy(64) && !device.hasInt64 ? combineSlowly(how, which, lane[0])
                                                         : combineNatively(how, which, lane[0]);
      };
      llvm::Value *own = inSubGroup(kind());
      if (isOfSubGroup)
        return own;
      llvm::Value *total =
          kind() == spv::GroupOperation::Reduce ? own : inSubGroup(spv::GroupOperation::Reduce);
      return callCombining("combineSubGroups", how, kind(), own,
                           {toBits(builder, total), scratch()});
    });
  }

private:
  llvm::Value *widen(llvm::Value *value) {
    llvm::Type *type = value->getType();
    if (type->isHalfTy())
      return builder.CreateFPExt(value, builder.getFloatTy());
    return type->isIntegerTy(8) || type->isIntegerTy(16)
               ? builder.CreateZExt(value, builder.getInt32Ty())
               : value;
  }

  unsigned clusterSize() const {
    return kind() == spv::GroupOperation::ClusteredReduce
               ? reader.index.constantValue(instruction.operand(3)).value_or(1)
               : 0;
  }

  llvm::Value *combineNatively(const Combination &how, spv::GroupOperation which,
                               llvm::Value *value) {
    llvm::Type *type = value->getType();
    llvm::Value *wide = widen(value);
    // In the upper bits, a small number has the sign and the extremes of a large one.
    unsigned spare = type->isIntegerTy() && how.intrinsic
                         ? wide->getType()->getIntegerBitWidth() - type->getIntegerBitWidth()
                         : 0;
    std::string rest = spell("", which) + " $";
    if (clusterSize())
      rest += " c" + std::to_string(clusterSize());
    wide =
        apply(how.nonUniform, rest, wide->getType(), spare ? builder.CreateShl(wide, spare) : wide);
    if (!type->isIntegerTy())
      return builder.CreateFPTrunc(wide, type);
    return builder.CreateTrunc(spare ? builder.CreateLShr(wide, spare) : wide, type);
  }

  llvm::Value *combineSlowly(const Combination &how, spv::GroupOperation which,
                             llvm::Value *value) {
    return callCombining("combineLanes", how, which, value, {builder.getInt32(clusterSize())});
  }

  llvm::Value *callCombining(const char *function, const Combination &how,
                             spv::GroupOperation which, llvm::Value *value, const Values &rest) {
    llvm::Type *type = value->getType();
    Values arguments = {toBits(builder, value), makeCombiner(reader.output, how, type),
                        toBits(builder, identityOf(how, type)),
                        builder.getInt32(static_cast<unsigned>(which))};
    arguments.append(rest);
    return fromBits(builder, callLibrary(builder, function, builder.getInt64Ty(), arguments), type);
  }
};

/// Vulkan has no clock for a work-group, but the device's will do.
llvm::Value *readClock(Reader &reader, const Instruction &instruction) {
  Builder &builder = reader.builder;
  bool isOfSubGroup = reader.index.constantValue(instruction.operand(0)) ==
                      static_cast<unsigned>(spv::Scope::Subgroup);
  llvm::Value *time =
      callSpirv(builder, isOfSubGroup ? "ReadClockKHR c3" : "ReadClockKHR c1",
                llvm::FixedVectorType::get(builder.getInt32Ty(), 2), {}, Effects::Some);
  return builder.CreateBitCast(time, reader.type(instruction.type));
}

} // namespace

llvm::Value *readGroup(Reader &reader, const Instruction &instruction, const VulkanTarget &device) {
  SubGroups group(reader, instruction);
  if (std::optional<Combination> combination = group.combination())
    return group.combine(*combination, device);
  switch (instruction.opcode) {
  case OpGroupBroadcast:
  case OpGroupNonUniformBroadcast:
    return group.broadcast();
  case OpGroupAsyncCopy:
    return group.copy();
  case OpGroupWaitEvents:
    return reader.target.barrier(
        reader, spv::Scope::Workgroup, spv::Scope::Workgroup,
        static_cast<spirv::Word>(spv::MemorySemanticsMask::CrossWorkgroupMemory));
  case OpGroupNonUniformElect:
    return group.keep("", {});
  case OpGroupNonUniformAll:
  case OpGroupNonUniformAny:
  case OpGroupNonUniformBallot:
  case OpGroupNonUniformInverseBallot:
  case OpGroupNonUniformBallotFindLSB:
  case OpGroupNonUniformBallotFindMSB:
    return group.keep(" $", group.operand(1));
  case OpGroupNonUniformBallotBitExtract:
    return group.keep(" $ $", {group.operand(1), group.number(2)});
  case OpGroupNonUniformBallotBitCount:
    return group.keep(spell("", instruction.operand(1)) + " $", group.operand(2));
  case OpGroupNonUniformAllEqual:
    return group.areAllEqual();
  case OpGroupNonUniformBroadcastFirst:
    return group.shuffle(instruction.opcode);
  case OpGroupNonUniformShuffle:
  case OpGroupNonUniformShuffleXor:
  case OpGroupNonUniformShuffleUp:
  case OpGroupNonUniformShuffleDown:
    return group.shuffle(instruction.opcode, group.number(2));
  case OpGroupNonUniformRotateKHR:
    return group.rotate();
  case OpReadClockKHR:
    return readClock(reader, instruction);
  default:
    return nullptr;
  }
}

} // namespace clc::vulkan
