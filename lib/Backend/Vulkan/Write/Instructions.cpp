// Functions, and the instructions that LLVM and SPIR-V have in common.

#include "Backend/Vulkan/Write/FunctionWriter.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace clc::vulkan {
namespace {

using enum spv::Op;
using Opcode = llvm::Instruction;
using Predicate = llvm::CmpInst::Predicate;

struct Equivalent {
  unsigned llvm;
  spv::Op spirv;
  spv::Op onBools = OpNop;
};

constexpr Equivalent operators[] = {{Opcode::Add, OpIAdd},
                                    {Opcode::Sub, OpISub},
                                    {Opcode::Mul, OpIMul},
                                    {Opcode::UDiv, OpUDiv},
                                    {Opcode::SDiv, OpSDiv},
                                    {Opcode::URem, OpUMod},
                                    {Opcode::Shl, OpShiftLeftLogical},
                                    {Opcode::LShr, OpShiftRightLogical},
                                    {Opcode::AShr, OpShiftRightArithmetic},
                                    {Opcode::And, OpBitwiseAnd, OpLogicalAnd},
                                    {Opcode::Or, OpBitwiseOr, OpLogicalOr},
                                    {Opcode::Xor, OpBitwiseXor, OpLogicalNotEqual},
                                    {Opcode::FAdd, OpFAdd},
                                    {Opcode::FSub, OpFSub},
                                    {Opcode::FMul, OpFMul},
                                    {Opcode::FNeg, OpFNegate},
                                    {Opcode::Select, OpSelect, OpSelect}};

constexpr Equivalent conversions[] = {
    {Opcode::Trunc, OpUConvert},     {Opcode::ZExt, OpUConvert},
    {Opcode::SExt, OpSConvert},      {Opcode::FPTrunc, OpFConvert},
    {Opcode::FPExt, OpFConvert},     {Opcode::FPToUI, OpConvertFToU},
    {Opcode::FPToSI, OpConvertFToS}, {Opcode::UIToFP, OpConvertUToF},
    {Opcode::SIToFP, OpConvertSToF}, {Opcode::BitCast, OpBitcast}};

constexpr Equivalent predicates[] = {{Predicate::ICMP_EQ, OpIEqual, OpLogicalEqual},
                                     {Predicate::ICMP_NE, OpINotEqual, OpLogicalNotEqual},
                                     {Predicate::ICMP_UGT, OpUGreaterThan},
                                     {Predicate::ICMP_UGE, OpUGreaterThanEqual},
                                     {Predicate::ICMP_ULT, OpULessThan},
                                     {Predicate::ICMP_ULE, OpULessThanEqual},
                                     {Predicate::ICMP_SGT, OpSGreaterThan},
                                     {Predicate::ICMP_SGE, OpSGreaterThanEqual},
                                     {Predicate::ICMP_SLT, OpSLessThan},
                                     {Predicate::ICMP_SLE, OpSLessThanEqual},
                                     {Predicate::FCMP_OEQ, OpFOrdEqual},
                                     {Predicate::FCMP_ONE, OpFOrdNotEqual},
                                     {Predicate::FCMP_OGT, OpFOrdGreaterThan},
                                     {Predicate::FCMP_OGE, OpFOrdGreaterThanEqual},
                                     {Predicate::FCMP_OLT, OpFOrdLessThan},
                                     {Predicate::FCMP_OLE, OpFOrdLessThanEqual},
                                     {Predicate::FCMP_UEQ, OpFUnordEqual},
                                     {Predicate::FCMP_UNE, OpFUnordNotEqual},
                                     {Predicate::FCMP_UGT, OpFUnordGreaterThan},
                                     {Predicate::FCMP_UGE, OpFUnordGreaterThanEqual},
                                     {Predicate::FCMP_ULT, OpFUnordLessThan},
                                     {Predicate::FCMP_ULE, OpFUnordLessThanEqual}};

spv::Op equivalentOf(llvm::ArrayRef<Equivalent> table, unsigned key, bool isOnBools = false) {
  const auto *row = std::ranges::find(table, key, &Equivalent::llvm);
  return row == table.end() ? OpNop : isOnBools ? row->onBools : row->spirv;
}

/// Without NoContraction a driver may reorder too, so only what can fuse goes without it.
bool mayFuse(const llvm::Instruction &operation) {
  auto isLoose = [](const llvm::Value *value, bool isProduct) {
    const auto *each = llvm::dyn_cast<llvm::BinaryOperator>(value);
    return each && llvm::isa<llvm::FPMathOperator>(each) && each->hasAllowContract() &&
           (each->getOpcode() == Opcode::FMul) == isProduct;
  };
  if (isLoose(&operation, /*isProduct=*/true))
    return llvm::any_of(operation.users(),
                        [&](const llvm::User *user) { return isLoose(user, false); });
  return isLoose(&operation, /*isProduct=*/false) &&
         llvm::any_of(operation.operands(),
                      [&](const llvm::Value *term) { return isLoose(term, true); });
}

bool isOnlyUsedIn(const llvm::GlobalVariable &array, const llvm::Function *function) {
  return llvm::all_of(array.users(), [&](const llvm::User *user) {
    return llvm::cast<llvm::Instruction>(user)->getFunction() == function;
  });
}

} // namespace

Id FunctionWriter::idOf(const llvm::Value *value) {
  if (const auto *constant = llvm::dyn_cast<llvm::Constant>(value))
    return output.constant(*constant);
  Id &id = ids[value];
  return id ? id : id = output.module.newId();
}

Id FunctionWriter::emit(spv::Op opcode, Id type, Operands operands) {
  Id result = type ? output.module.newId() : 0;
  made.blocks.back().instructions.push_back({opcode, type, result, std::move(operands)});
  return result;
}

void FunctionWriter::emitLine(const llvm::Instruction &instruction) {
  const llvm::DILocation *place = instruction.getDebugLoc();
  if (!place || !place->getLine() || instruction.isTerminator() ||
      llvm::isa<llvm::PHINode>(instruction) ||
      (line && line->getLine() == place->getLine() && line->getFile() == place->getFile()))
    return;
  line = place;
  emit(OpLine, 0,
       {idOperand(output.string(place->getFilename())), literal(place->getLine()),
        literal(place->getColumn())});
}

const llvm::Instruction *FunctionWriter::write(const llvm::Function &from) {
  function = &from;
  made.definition = {OpFunction,
                     output.typeOf(from.getReturnType()),
                     functionIds.lookup(&from),
                     {literal(0), idOperand(output.typeOf(from.getFunctionType()))}};
  for (const llvm::Argument &argument : from.args())
    made.parameters.push_back(
        {OpFunctionParameter, output.typeOf(argument.getType()), idOf(&argument)});
  struct OpenPhi {
    const llvm::PHINode *phi;
    std::size_t block, position;
  };
  std::vector<OpenPhi> phis;
  for (const llvm::BasicBlock &block : from) {
    made.blocks.push_back({idOf(&block)});
    line = nullptr;
    for (const llvm::Instruction &instruction : block) {
      emitLine(instruction);
      if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
        phis.push_back({phi, made.blocks.size() - 1, made.blocks.back().instructions.size()});
      std::optional<Id> result = writeInstruction(instruction);
      if (!result)
        return &instruction;
      ids[&instruction] = *result;
    }
  }
  for (auto [phi, block, position] : phis) {
    spirv::Instruction &written = made.blocks[block].instructions[position];
    for (const llvm::Use &input : phi->incoming_values()) {
      // On the paths that the selector rules out, this costs a driver no move.
      written.operands.push_back(idOperand(llvm::isa<llvm::UndefValue>(input)
                                               ? output.declare(OpUndef, {}, written.type)
                                               : idOf(input)));
      written.operands.push_back(idOperand(idOf(phi->getIncomingBlock(input))));
    }
  }
  spirv::Instructions &first = made.blocks.front().instructions;
  first.insert(first.begin(), variables.begin(), variables.end());
  output.module.functions.push_back(std::move(made));
  return nullptr;
}

std::optional<Id> FunctionWriter::writeInstruction(const llvm::Instruction &instruction) {
  auto type = [&] { return output.typeOf(instruction.getType()); };
  auto at = [&](unsigned position) { return operand(instruction, position); };
  auto lane = [&](unsigned position) {
    return literal(llvm::cast<llvm::ConstantInt>(instruction.getOperand(position))->getZExtValue());
  };
  switch (instruction.getOpcode()) {
  case Opcode::PHI:
    return emit(OpPhi, type(), {});
  case Opcode::Br:
    // LLVM keeps the operands of a branch in reverse.
    return instruction.getNumOperands() == 1 ? emit(OpBranch, 0, {at(0)})
                                             : emit(OpBranchConditional, 0, {at(0), at(2), at(1)});
  case Opcode::Ret:
    return instruction.getNumOperands() ? emit(OpReturnValue, 0, {at(0)}) : emit(OpReturn, 0, {});
  case Opcode::Unreachable:
    return emit(OpUnreachable, 0, {});
  case Opcode::Freeze:
    return at(0).word;
  case Opcode::ExtractElement:
    return emit(OpCompositeExtract, type(), {at(0), lane(1)});
  case Opcode::InsertElement:
    return emit(OpCompositeInsert, type(), {at(1), at(0), lane(2)});
  case Opcode::ExtractValue:
    return emit(OpCompositeExtract, type(),
                {at(0), literal(llvm::cast<llvm::ExtractValueInst>(instruction).getIndices()[0])});
  case Opcode::InsertValue:
    return emit(
        OpCompositeInsert, type(),
        {at(1), at(0), literal(llvm::cast<llvm::InsertValueInst>(instruction).getIndices()[0])});
  case Opcode::Load:
  case Opcode::Store:
    return writeAccess(instruction);
  case Opcode::ICmp:
  case Opcode::FCmp:
    return writeComparison(llvm::cast<llvm::CmpInst>(instruction));
  case Opcode::Call: {
    const auto &call = llvm::cast<llvm::CallInst>(instruction);
    return call.isInlineAsm() ? writeSpelled(call, Spelling(call)) : writeCall(call);
  }
  default:
    return equivalentOf(conversions, instruction.getOpcode()) == OpNop
               ? writeArithmetic(instruction)
               : writeConversion(llvm::cast<llvm::CastInst>(instruction));
  }
}

std::optional<Id> FunctionWriter::writeArithmetic(const llvm::Instruction &instruction) {
  spv::Op opcode =
      equivalentOf(operators, instruction.getOpcode(), instruction.getType()->isIntegerTy(1));
  if (opcode == OpNop)
    return std::nullopt;
  Operands operands;
  for (const llvm::Value *each : instruction.operands())
    operands.push_back(idOperand(idOf(each)));
  Id result = emit(opcode, output.typeOf(instruction.getType()), std::move(operands));
  if (instruction.isBinaryOp() && llvm::isa<llvm::FPMathOperator>(instruction) &&
      !instruction.hasAllowReassoc() && !mayFuse(instruction))
    output.decorate(result, spv::Decoration::NoContraction);
  return result;
}

Id FunctionWriter::writeComparison(const llvm::CmpInst &comparison) {
  Id type = output.typeOf(comparison.getType());
  Predicate predicate = comparison.getPredicate();
  Operands sides = {operand(comparison, 0), operand(comparison, 1)};
  if (predicate != Predicate::FCMP_ORD && predicate != Predicate::FCMP_UNO)
    return emit(
        equivalentOf(predicates, predicate, comparison.getOperand(0)->getType()->isIntegerTy(1)),
        type, sides);
  for (Operand &side : sides)
    side = idOperand(emit(OpIsNan, type, {side}));
  Id isUnordered = emit(OpLogicalOr, type, sides);
  return predicate == Predicate::FCMP_UNO ? isUnordered
                                          : emit(OpLogicalNot, type, {idOperand(isUnordered)});
}

Id FunctionWriter::writeConversion(const llvm::CastInst &cast) {
  Id type = output.typeOf(cast.getType());
  Operand from = operand(cast, 0);
  auto number = [&](llvm::Type *of, int value) {
    return idOperand(idOf(llvm::ConstantInt::getSigned(of, value)));
  };
  if (cast.getSrcTy()->isIntegerTy(1))
    return emit(OpSelect, type,
                {from, number(cast.getType(), llvm::isa<llvm::SExtInst>(cast) ? -1 : 1),
                 number(cast.getType(), 0)});
  if (!cast.getType()->isIntegerTy(1)) {
    Id result = emit(equivalentOf(conversions, cast.getOpcode()), type, {from});
    // Mesa would otherwise drop a conversion that is undone later, and with it the rounding.
    if (cast.getSrcTy()->isFPOrFPVectorTy() && !llvm::isa<llvm::BitCastInst>(cast))
      output.decorate(result, spv::Decoration::NoContraction);
    return result;
  }
  Id bit = emit(OpBitwiseAnd, output.typeOf(cast.getSrcTy()), {from, number(cast.getSrcTy(), 1)});
  return emit(OpINotEqual, type, {idOperand(bit), number(cast.getSrcTy(), 0)});
}

Id FunctionWriter::writeCall(const llvm::CallInst &call) {
  const llvm::Function *callee = call.getCalledFunction();
  Operands operands;
  for (const llvm::Value *argument : call.args()) {
    const auto *address = llvm::dyn_cast<llvm::BlockAddress>(argument);
    operands.push_back(idOperand(idOf(address ? address->getBasicBlock() : argument)));
  }
  if (callee->isDeclaration()) {
    operands.push_back(literal(0));
    return emit(callee->getName() == loopMarker ? OpLoopMerge : OpSelectionMerge, 0, operands);
  }
  operands.insert(operands.begin(), idOperand(functionIds.lookup(callee)));
  return emit(OpFunctionCall, output.typeOf(call.getType()), operands);
}

Id FunctionWriter::arrayOf(const llvm::GlobalVariable &array, spv::StorageClass &storage) {
  bool isLocal = array.getAddressSpace() == LocalArraySpace;
  storage = isLocal ? spv::StorageClass::Workgroup : spv::StorageClass::Function;
  if (Id known = ids.lookup(&array))
    return known;
  // Another function's variable would not outlive the call.
  if (isLocal || !isKernel(*function) || !isOnlyUsedIn(array, function)) {
    storage = isLocal ? storage : spv::StorageClass::Private;
    return interface.array(array);
  }
  variables.push_back({OpVariable,
                       output.pointerTo(interface.arrayType(array), storage),
                       output.module.newId(),
                       {literal(storage)}});
  return ids[&array] = variables.back().result;
}

Id FunctionWriter::pointerTo(const llvm::Value &place, llvm::Type *type,
                             std::optional<spv::Decoration> access) {
  const auto &call = llvm::cast<llvm::CallInst>(place);
  Id pointee = output.typeOf(type);
  spv::StorageClass storage = spv::StorageClass::PhysicalStorageBuffer;
  if (const auto *array = llvm::dyn_cast<llvm::GlobalVariable>(call.getArgOperand(0))) {
    Id variable = arrayOf(*array, storage);
    return emit(OpAccessChain, output.pointerTo(pointee, storage),
                {idOperand(variable), operand(call, 1)});
  }
  if (type->getScalarSizeInBits() < 32)
    output.need(type->getScalarSizeInBits() == 8 ? NeedId::Storage8 : NeedId::Storage16);
  // Only a member can say how it is accessed.
  Id pointer = emit(call.getArgOperand(0)->getType()->isVectorTy() ? OpBitcast : OpConvertUToPtr,
                    output.pointerTo(access ? output.blockOf(pointee, access) : pointee, storage),
                    {operand(call, 0)});
  return access ? emit(OpAccessChain, output.pointerTo(pointee, storage),
                       {idOperand(pointer), idOperand(output.word(0))})
                : pointer;
}

Id FunctionWriter::writeAccess(const llvm::Instruction &access) {
  const auto *store = llvm::dyn_cast<llvm::StoreInst>(&access);
  const llvm::Value &place = *llvm::getLoadStorePointerOperand(&access);
  llvm::Type *type = store ? store->getValueOperand()->getType() : access.getType();
  std::optional<spv::Decoration> kind;
  if (access.hasMetadata(llvm::LLVMContext::MD_invariant_load))
    kind = spv::Decoration::NonWritable;
  else if (kernel.sharesBuffers || access.isVolatile())
    kind = spv::Decoration::Coherent;
  Operands operands = {idOperand(pointerTo(place, type, kind))};
  if (store)
    operands.push_back(operand(access, 0));
  using enum spv::MemoryAccessMask;
  if (place.getType()->getPointerAddressSpace() == DeviceSpace) {
    operands.push_back(literal(Aligned | (access.isVolatile() ? Volatile : MaskNone)));
    operands.push_back(literal(
        (store ? store->getAlign() : llvm::cast<llvm::LoadInst>(access).getAlign()).value()));
  } else if (access.isVolatile()) {
    operands.push_back(literal(Volatile));
  }
  return emit(store ? OpStore : OpLoad, store ? 0 : output.typeOf(type), std::move(operands));
}

} // namespace clc::vulkan
