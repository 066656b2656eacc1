// Builtins that some translator lacks become calls of placeholders, which every translator passes
// on as imports. The repair expand-placeholders then writes the instructions.

#include "Backend/SPIRV/Legalize/Passes.h"
#include "SPIRV/ReservedNames.h"
#include "Transforms/Compat.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {
namespace {

using enum spv::Op;
using Builder = llvm::IRBuilder<>;

/// Operands that are of this type stand for literals; no instruction here takes it as a value.
llvm::Value *literal(Builder &builder, auto number) {
  return builder.getInt8(static_cast<std::uint8_t>(number));
}

llvm::Value *scope(Builder &builder, spv::Scope scope) {
  return builder.getInt32(static_cast<std::uint32_t>(scope));
}

llvm::Value *emit(Builder &builder, spv::Op opcode, llvm::Type *result,
                  llvm::ArrayRef<llvm::Value *> operands) {
  std::string name = std::string(spirv::placeholderPrefix) + std::to_string(unsigned(opcode));
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *operand : operands)
    types.push_back(operand->getType());
  llvm::FunctionType *type = llvm::FunctionType::get(result, types, /*isVarArg=*/false);
  llvm::raw_string_ostream(name) << ' ' << *type;
  llvm::FunctionCallee callee =
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type);
  return builder.CreateCall(callee, operands);
}

llvm::Value *readClock(Builder &builder, llvm::Instruction &call, std::string_view name) {
  spv::Scope reach = name.ends_with("_device")       ? spv::Scope::Device
                     : name.ends_with("_work_group") ? spv::Scope::Workgroup
                                                     : spv::Scope::Subgroup;
  return emit(builder, OpReadClockKHR, call.getType(), {scope(builder, reach)});
}

/// The name ends as in "_4x8packed_us_int", with the signs of both sides.
llvm::Value *multiplyPacked(Builder &builder, llvm::Instruction &call, std::string_view name) {
  std::string_view signs = name.substr(name.rfind('_') - 2, 2);
  bool accumulates = name.starts_with("dot_acc_sat");
  llvm::SmallVector<llvm::Value *> operands(llvm::cast<llvm::CallInst>(call).args());
  if (signs == "us")
    std::swap(operands[0], operands[1]);
  operands.push_back(literal(builder, spv::PackedVectorFormat::PackedVectorFormat4x8Bit));
  spv::Op opcode = signs == "uu"   ? (accumulates ? OpUDotAccSat : OpUDot)
                   : signs == "ss" ? (accumulates ? OpSDotAccSat : OpSDot)
                                   : (accumulates ? OpSUDotAccSat : OpSUDot);
  return emit(builder, opcode, call.getType(), operands);
}

llvm::Value *combineGroup(Builder &builder, llvm::Instruction &call, std::string_view name) {
  llvm::Value *input = call.getOperand(0);
  bool isLogical = name.find("_logical_") != name.npos;
  spv::Op opcode =
      llvm::StringSwitch<spv::Op>(name.substr(name.rfind('_') + 1))
          .Case("mul", input->getType()->isIntegerTy() ? OpGroupIMulKHR : OpGroupFMulKHR)
          .Case("and", isLogical ? OpGroupLogicalAndKHR : OpGroupBitwiseAndKHR)
          .Case("or", isLogical ? OpGroupLogicalOrKHR : OpGroupBitwiseOrKHR)
          .Case("xor", isLogical ? OpGroupLogicalXorKHR : OpGroupBitwiseXorKHR)
          .Default(OpNop);
  if (opcode == OpNop)
    return nullptr;
  using enum spv::GroupOperation;
  spv::GroupOperation kind = name.starts_with("work_group_reduce_")           ? Reduce
                             : name.starts_with("work_group_scan_inclusive_") ? InclusiveScan
                                                                              : ExclusiveScan;
  if (isLogical)
    input = builder.CreateIsNotNull(input);
  llvm::Value *result =
      emit(builder, opcode, input->getType(),
           {scope(builder, spv::Scope::Workgroup), literal(builder, kind), input});
  return isLogical ? builder.CreateZExt(result, call.getType()) : result;
}

/// The entry of `table`, whose lowest byte is the first, for an argument or else for its default.
llvm::Value *lookUp(Builder &builder, std::uint64_t table, const llvm::CallInst &call,
                    unsigned argument, unsigned byDefault) {
  llvm::Value *index = argument < call.arg_size()
                           ? builder.CreateZExt(call.getArgOperand(argument), builder.getInt64Ty())
                           : builder.getInt64(byDefault);
  llvm::Value *entries = builder.CreateLShr(builder.getInt64(table), builder.CreateShl(index, 3));
  return builder.CreateTrunc(builder.CreateAnd(entries, 0xff), builder.getInt32Ty());
}

llvm::Value *addHalf(Builder &builder, llvm::Instruction &instruction, std::string_view name) {
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  if (!compat::hasTypedPointers || !call.getType()->isHalfTy())
    return nullptr;
  // SPIR-V's numbers for each memory_order and memory_scope.
  constexpr std::uint64_t orders = 0x10'08'04'02'00'00;
  constexpr std::uint64_t scopes = 0x03'00'01'02'04;
  constexpr unsigned sequentiallyConsistent = 5;
  constexpr unsigned device = 2;
  llvm::Value *addend = call.getArgOperand(1);
  return emit(builder, OpAtomicFAddEXT, call.getType(),
              {call.getArgOperand(0), lookUp(builder, scopes, call, 3, device),
               lookUp(builder, orders, call, 2, sequentiallyConsistent),
               name.starts_with("atomic_fetch_sub") ? builder.CreateFNeg(addend) : addend});
}

using Lowering = llvm::Value *(Builder &, llvm::Instruction &, std::string_view name);

constexpr std::pair<std::string_view, Lowering *> lowerings[] = {
    {"atomic_fetch_add", addHalf},
    {"atomic_fetch_sub", addHalf},
    {"clock_read_", readClock},
    {"dot_4x8packed_", multiplyPacked},
    {"dot_acc_sat_4x8packed_", multiplyPacked},
    {"work_group_reduce_", combineGroup},
    {"work_group_scan_", combineGroup}};

Lowering *loweringOf(const llvm::Instruction &instruction) {
  std::string_view name = builtinName(instruction);
  for (auto [prefix, lower] : lowerings)
    if (name.starts_with(prefix))
      return lower;
  return nullptr;
}

} // namespace

void callPlaceholders(llvm::Function &function) {
  rewriteEach(function, loweringOf, [](Builder &builder, llvm::Instruction &call) {
    return loweringOf(call)(builder, call, builtinName(call));
  });
}

} // namespace clc::transforms
