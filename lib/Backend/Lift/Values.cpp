// Types, constants and variables at program scope, each made when it is first used.

#include "Backend/Lift/Reader.h"

namespace clc::lift {
namespace {

using enum spv::Op;

AddressSpace spaceOf(spv::StorageClass storage, const Target &target) {
  switch (storage) {
  case spv::StorageClass::CrossWorkgroup:
    return GlobalSpace;
  case spv::StorageClass::Workgroup:
    return SharedSpace;
  case spv::StorageClass::UniformConstant:
    return target.constantSpace();
  default:
    return GenericSpace;
  }
}

llvm::Constant *makeNumber(llvm::Type *type, const Instruction &definition) {
  llvm::APInt bits = llvm::APInt(64, llvm::Make_64(definition.operand(1), definition.operand(0)))
                         .zextOrTrunc(type->getPrimitiveSizeInBits());
  if (type->isIntegerTy())
    return llvm::ConstantInt::get(type, bits);
  return llvm::ConstantFP::get(type->getContext(), llvm::APFloat(type->getFltSemantics(), bits));
}

/// The library's function for a builtin variable. Those of a vector take the lane.
const char *functionFor(spv::BuiltIn variable) {
  using enum spv::BuiltIn;
  static constexpr std::pair<spv::BuiltIn, const char *> functions[] = {
      {GlobalInvocationId, "globalId"},
      {GlobalSize, "globalSize"},
      {GlobalOffset, "globalOffset"},
      {GlobalLinearId, "globalLinearId"},
      {LocalInvocationId, "localId"},
      {LocalInvocationIndex, "localLinearId"},
      {WorkgroupId, "groupId"},
      {WorkgroupSize, "localSize"},
      {EnqueuedWorkgroupSize, "enqueuedLocalSize"},
      {NumWorkgroups, "groupCount"},
      {WorkDim, "dimensions"},
      {SubgroupId, "subGroupId"},
      {SubgroupSize, "subGroupSize"},
      {SubgroupMaxSize, "fullSubGroupSize"},
      {NumSubgroups, "subGroupCount"},
      {NumEnqueuedSubgroups, "enqueuedSubGroupCount"},
      {SubgroupLocalInvocationId, "laneId"},
      {SubgroupEqMask, "lanesEqual"},
      {SubgroupGeMask, "lanesFrom"},
      {SubgroupGtMask, "lanesAbove"},
      {SubgroupLeMask, "lanesUpTo"},
      {SubgroupLtMask, "lanesBelow"}};
  for (auto [known, name] : functions)
    if (known == variable)
      return name;
  return nullptr;
}

} // namespace

llvm::Type *Reader::type(Id id) {
  if (llvm::Type *known = types.lookup(id))
    return known;
  llvm::Type *made = makeType(index.definition(id));
  return types[id] = made;
}

llvm::Type *Reader::makeType(const Instruction &definition) {
  llvm::Type *handle = builder.getInt64Ty();
  switch (definition.opcode) {
  case OpTypeVoid:
    return builder.getVoidTy();
  case OpTypeBool:
    return builder.getInt1Ty();
  case OpTypeInt:
    return builder.getIntNTy(definition.operand(0));
  case OpTypeFloat:
    if (definition.operands.size() > 1)
      report(impossible("floating-point types beside half, float and double"));
    return definition.operand(0) == 16   ? builder.getHalfTy()
           : definition.operand(0) == 32 ? builder.getFloatTy()
                                         : builder.getDoubleTy();
  case OpTypeVector:
    return llvm::FixedVectorType::get(type(definition.operand(0)), definition.operand(1));
  case OpTypeArray:
    if (index.definition(definition.operand(1)).opcode != OpConstant)
      report(llvm::Twine("in ") + target.name() +
             ", the length of an array can't wait for a specialization constant; freeze it with "
             "--spec-constant");
    return llvm::ArrayType::get(type(definition.operand(0)),
                                index.constantValue(definition.operand(1)).value_or(1));
  case OpTypeStruct: {
    llvm::SmallVector<llvm::Type *> members;
    for (const spirv::Operand &member : definition.operands)
      members.push_back(type(member.word));
    bool isPacked = index.decoration(definition.result, spv::Decoration::CPacked);
    return llvm::StructType::get(output.getContext(), members, isPacked);
  }
  case OpTypeOpaque:
    return llvm::StructType::get(output.getContext());
  case OpTypePointer:
    return llvm::PointerType::get(output.getContext(),
                                  spaceOf(definition.operand<spv::StorageClass>(0), target));
  case OpTypeSampledImage:
    return llvm::StructType::get(handle, handle);
  case OpTypeImage:
    if (definition.operand(4))
      report(impossible("multisampled images"));
    return handle;
  case OpTypeSampler:
  case OpTypeEvent:
  // These are refused where they are used, which has a line.
  case OpTypePipe:
  case OpTypeReserveId:
  case OpTypeQueue:
  case OpTypeDeviceEvent:
    return handle;
  default:
    report(impossible("a type of the module"));
    return handle;
  }
}

llvm::Value *Reader::value(Id id) {
  if (llvm::Value *known = locals.lookup(id))
    return known;
  if (llvm::Constant *known = constants.lookup(id))
    return known;
  llvm::IRBuilderBase::InsertPointGuard guard(builder);
  builder.SetInsertPoint(endOfPrologue);
  llvm::Value *made = makeGlobal(index.definition(id));
  if (auto *constant = llvm::dyn_cast<llvm::Constant>(made))
    return constants[id] = constant;
  return locals[id] = made;
}

Values Reader::operands(const Instruction &instruction, std::size_t first) {
  Values values;
  for (std::size_t i = first; i < instruction.operands.size() && instruction.operands[i].isId; ++i)
    values.push_back(operand(instruction, i));
  return values;
}

llvm::Value *Reader::makeGlobal(const Instruction &definition) {
  switch (definition.opcode) {
  case OpConstantTrue:
  case OpConstantFalse:
  case OpSpecConstantTrue:
  case OpSpecConstantFalse:
    return makeSettable(definition, builder.getInt1(definition.opcode == OpConstantTrue ||
                                                    definition.opcode == OpSpecConstantTrue));
  case OpConstant:
  case OpSpecConstant:
    return makeSettable(definition, makeNumber(type(definition.type), definition));
  case OpConstantComposite:
  case OpSpecConstantComposite:
    return compose(type(definition.type), operands(definition));
  case OpConstantSampler:
    return target.sampler(
        *this, definition.operand<spv::SamplerAddressingMode>(0), definition.operand(1),
        definition.operand<spv::SamplerFilterMode>(2) == spv::SamplerFilterMode::Linear);
  case OpSpecConstantOp: {
    Instruction operation = definition;
    operation.opcode = definition.operand<spv::Op>(0);
    operation.operands.erase(operation.operands.begin());
    return read(operation);
  }
  case OpVariable:
    return makeVariable(definition);
  case OpFunction:
    report(impossible("pointers to functions"));
    return llvm::Constant::getNullValue(builder.getInt64Ty());
  default:
    // OpConstantNull, OpUndef, or a later instruction that a block uses which nothing reaches.
    return llvm::Constant::getNullValue(type(definition.type));
  }
}

llvm::Value *Reader::makeSettable(const Instruction &definition, llvm::Constant *preset) {
  const Instruction *id = index.decoration(definition.result, spv::Decoration::SpecId);
  if (!id)
    return preset;
  llvm::Type *integer = builder.getIntNTy(preset->getType()->getPrimitiveSizeInBits());
  auto *bits = llvm::cast<llvm::ConstantInt>(builder.CreateBitCast(preset, integer));
  return builder.CreateBitCast(target.settable(*this, id->operand(2), *bits), preset->getType());
}

llvm::Value *Reader::makeVariable(const Instruction &definition) {
  Id id = definition.result;
  if (const Instruction *builtin = index.decoration(id, spv::Decoration::BuiltIn))
    return makeBuiltinVariable(definition, builtin->operand<spv::BuiltIn>(2));
  if (auto linkage = index.linkage(id); linkage && linkage->type == spv::LinkageType::Import)
    return refuse(definition, "undefined symbol '" + printable(linkage->name) + "'");

  llvm::Type *contents = pointee(id);
  auto storage = definition.operand<spv::StorageClass>(0);
  AddressSpace space = spaceOf(storage, target);
  bool isConstant = storage == spv::StorageClass::UniformConstant ||
                    (space == GlobalSpace && index.decoration(id, spv::Decoration::Constant));
  auto *variable = new llvm::GlobalVariable(
      output, contents, isConstant, llvm::GlobalValue::InternalLinkage,
      space == SharedSpace ? llvm::UndefValue::get(contents)
                           : llvm::Constant::getNullValue(contents),
      programPrefix + llvm::Twine(id), nullptr, llvm::GlobalValue::NotThreadLocal, space);
  const Instruction *alignment = index.decoration(id, spv::Decoration::Alignment);
  variable->setAlignment(
      alignment ? llvm::Align(llvm::PowerOf2Ceil(alignment->operand(2) + !alignment->operand(2)))
                : layout().getABITypeAlign(contents));
  constants[id] = variable;
  if (definition.operands.size() > 1 && space != SharedSpace) {
    if (auto *initializer = llvm::dyn_cast<llvm::Constant>(operand(definition, 1)))
      variable->setInitializer(initializer);
    else
      report(llvm::Twine("in ") + target.name() +
             ", a variable's initializer can't hold a sampler or wait for a specialization "
             "constant; freeze that with --spec-constant");
  }
  return variable;
}

llvm::Value *Reader::makeBuiltinVariable(const Instruction &definition, spv::BuiltIn which) {
  const char *function = functionFor(which);
  if (!function)
    return refuse(definition, impossible("a builtin variable of the module"));
  llvm::Type *contents = pointee(definition.result);
  llvm::Value *copy = builder.CreateAlloca(contents);
  auto readLane = [&](Values &arguments, unsigned lane) {
    if (contents->isVectorTy())
      arguments.push_back(builder.getInt32(lane));
    llvm::Value *known = target.position(*this, which, lane);
    return builder.CreateTrunc(
        known ? known : callLibrary(builder, function, builder.getInt64Ty(), arguments),
        contents->getScalarType());
  };
  builder.CreateStore(mapLanes(contents, {}, readLane), copy);
  return copy;
}

llvm::Value *Reader::compose(llvm::Type *type, llvm::ArrayRef<llvm::Value *> parts) {
  if (type->isVectorTy()) {
    llvm::Value *vector = llvm::PoisonValue::get(type);
    std::uint64_t filled = 0;
    for (llvm::Value *part : parts)
      for (unsigned lane = 0; lane < laneCount(part->getType()); ++lane)
        vector = builder.CreateInsertElement(
            vector, part->getType()->isVectorTy() ? builder.CreateExtractElement(part, lane) : part,
            filled++);
    return vector;
  }
  // Inserting into a constant copies it, which would be quadratic for a table.
  std::vector<llvm::Constant *> known;
  for (llvm::Value *part : parts)
    known.push_back(llvm::isa<llvm::Constant>(part) ? llvm::cast<llvm::Constant>(part)
                                                    : llvm::PoisonValue::get(part->getType()));
  llvm::Value *whole = type->isArrayTy()
                           ? llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), known)
                           : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), known);
  for (unsigned i = 0; i < parts.size(); ++i)
    if (parts[i] != known[i])
      whole = builder.CreateInsertValue(whole, parts[i], i);
  return whole;
}

llvm::Value *Reader::mapLanes(llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments,
                              llvm::function_ref<llvm::Value *(Values &, unsigned)> each) {
  Values results;
  for (unsigned lane = 0; lane < laneCount(result); ++lane) {
    Values scalars;
    for (llvm::Value *argument : arguments)
      scalars.push_back(argument->getType()->isVectorTy()
                            ? builder.CreateExtractElement(argument, lane)
                            : argument);
    results.push_back(each(scalars, lane));
  }
  return result->isVectorTy() ? compose(result, results) : results.front();
}

} // namespace clc::lift
