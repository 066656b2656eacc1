// Functions, their blocks and the flow of control.

#include "Backend/Lift/Reader.h"
#include "Reflection/Demangle.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Local.h>
#include <spirv-tools/libspirv.h>

namespace clc::lift {
namespace {

using enum spv::Op;

template <typename Mask>
bool has(spirv::Word word, Mask bit) {
  return word & static_cast<spirv::Word>(bit);
}

bool hasAttribute(const Reader &reader, const Instruction &parameter,
                  spv::FunctionParameterAttribute attribute) {
  return reader.index.definition(parameter.type).opcode == OpTypePointer &&
         llvm::any_of(reader.index.decorations(parameter.result), [&](const Instruction *each) {
           return each->operand<spv::Decoration>(1) == spv::Decoration::FuncParamAttr &&
                  each->operand<spv::FunctionParameterAttribute>(2) == attribute;
         });
}

/// The caller copies a struct that is passed by value. LLVM's own way loads it with the alignment
/// of the parameter, whatever that of the argument is, and with an instruction for each word.
llvm::Value *readCall(Reader &reader, const Instruction &call, const spirv::Function &callee) {
  llvm::IRBuilder<> &builder = reader.builder;
  Values arguments = reader.operands(call, 1);
  for (auto [parameter, argument] : llvm::zip(callee.parameters, arguments))
    if (std::optional<ByValue> passed = reader.byValue(parameter)) {
      llvm::AllocaInst *copy = reader.addVariable(passed->type);
      copy->setAlignment(passed->alignment);
      builder.CreateMemCpy(copy, passed->alignment, argument, llvm::Align(1),
                           reader.layout().getTypeAllocSize(passed->type));
      argument = builder.CreatePointerBitCastOrAddrSpaceCast(copy, argument->getType());
    }
  return builder.CreateCall(reader.callee(callee.id()), arguments);
}

/// Null if the OpLoopMerge asks for nothing.
llvm::MDNode *unrollHint(llvm::IRBuilder<> &builder, const Instruction &merge) {
  using enum spv::LoopControlMask;
  spirv::Word control = merge.operand(2);
  llvm::LLVMContext &context = builder.getContext();
  auto hint = [&](const char *name) { return llvm::MDString::get(context, name); };
  if (has(control, DontUnroll))
    return llvm::MDNode::get(context, hint("llvm.loop.unroll.disable"));
  // Of the controls with a number, this one comes last.
  if (has(control, PartialCount))
    return llvm::MDNode::get(
        context, {hint("llvm.loop.unroll.count"),
                  llvm::ConstantAsMetadata::get(builder.getInt32(merge.operands.back().word))});
  return has(control, Unroll) ? llvm::MDNode::get(context, hint("llvm.loop.unroll.enable"))
                              : nullptr;
}

using LoopHints = llvm::SmallVector<std::pair<llvm::BasicBlock *, llvm::MDNode *>>;

void attachHints(llvm::Function &function, const LoopHints &hints) {
  if (hints.empty())
    return;
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  for (auto [block, hint] : hints)
    if (llvm::Loop *loop = loops.getLoopFor(block)) {
      llvm::MDNode *id = llvm::MDNode::getDistinct(function.getContext(), {nullptr, hint});
      id->replaceOperandWith(0, id);
      loop->setLoopID(id);
    }
}

std::string featureOf(spv::Op opcode) {
  if (spirv::isBetween(opcode, OpReadPipe, OpGroupCommitWritePipe) ||
      spirv::isBetween(opcode, OpTypePipeStorage, OpCreatePipeFromPipeStorage))
    return "pipes";
  if (spirv::isBetween(opcode, OpEnqueueMarker, OpBuildNDRange) ||
      spirv::isBetween(opcode, OpGetKernelLocalSizeForSubgroupCount, OpGetKernelMaxNumSubgroups))
    return "device enqueue";
  return std::string("Op") + spvOpcodeString(static_cast<spirv::Word>(opcode));
}

} // namespace

void Reader::report(const llvm::Twine &problem) {
  Diagnostic error = inputError(fileName, problem.str());
  if (currentLine) {
    error.file = index.definition(currentLine->operand(0)).string(0);
    if (error.file.starts_with("./"))
      error.file.erase(0, 2);
    error.line = currentLine->operand(1);
    error.column = currentLine->operand(2);
  }
  error.message = "in kernel '" + printable(currentKernel) + "': " + error.message;
  auto isOfSameLine = [&](const Diagnostic &other) {
    return other.line == error.line && other.message == error.message;
  };
  if (llvm::none_of(errors, isOfSameLine))
    errors.push_back(std::move(error));
}

llvm::Value *Reader::refuse(const Instruction &instruction, const llvm::Twine &problem) {
  report(problem);
  llvm::Type *result = instruction.type ? type(instruction.type) : builder.getVoidTy();
  return result->isVoidTy() ? nothing() : llvm::PoisonValue::get(result);
}

std::optional<ByValue> Reader::byValue(const Instruction &parameter) {
  if (!hasAttribute(*this, parameter, spv::FunctionParameterAttribute::ByVal))
    return std::nullopt;
  // SPIR-V does not keep the attribute `aligned` of a struct, but its size shows the most it was.
  llvm::Type *contents = pointee(parameter.result);
  std::uint64_t size = layout().getTypeAllocSize(contents);
  llvm::Align bySize = llvm::commonAlignment(llvm::Align(16), size);
  // LLVM would copy only the members, but in a union their padding holds data.
  std::uint64_t unit = std::min<std::uint64_t>(bySize.value(), 4);
  return ByValue{llvm::ArrayType::get(builder.getIntNTy(8 * unit), size / unit),
                 std::max(bySize, layout().getABITypeAlign(contents))};
}

llvm::AllocaInst *Reader::addVariable(llvm::Type *contents) {
  llvm::BasicBlock &prologue = *endOfPrologue->getParent();
  return llvm::IRBuilder<>(&prologue, prologue.begin()).CreateAlloca(contents);
}

llvm::Function *Reader::declare(const spirv::Function &function, const llvm::Twine &name) {
  llvm::SmallVector<llvm::Type *> parameters;
  bool takesImage = false;
  for (const Instruction &parameter : function.parameters) {
    parameters.push_back(type(parameter.type));
    takesImage |= index.definition(parameter.type).opcode == OpTypeImage;
  }
  auto *declared = llvm::Function::Create(
      llvm::FunctionType::get(type(function.definition.type), parameters, /*isVarArg=*/false),
      llvm::GlobalValue::InternalLinkage, name, output);
  declared->setDoesNotThrow();
  declared->setConvergent();
  declared->addFnAttr(contractionAttribute);
  for (llvm::Argument &argument : declared->args())
    if (hasAttribute(*this, function.parameters[argument.getArgNo()],
                     spv::FunctionParameterAttribute::NoAlias))
      argument.addAttr(llvm::Attribute::NoAlias);
  // A driver must see which parameter of the kernel an image is.
  if (takesImage || has(function.definition.operand(0), spv::FunctionControlMask::Inline))
    declared->addFnAttr(llvm::Attribute::AlwaysInline);
  else if (has(function.definition.operand(0), spv::FunctionControlMask::DontInline))
    declared->addFnAttr(llvm::Attribute::NoInline);
  unread.emplace_back(&function, declared);
  return declared;
}

llvm::Function *Reader::callee(Id id) {
  std::string name = (programPrefix + llvm::Twine(id)).str();
  llvm::Function *known = output.getFunction(name);
  return known ? known : declare(*index.function(id), name);
}

void Reader::readBodies() {
  while (!unread.empty()) {
    auto [from, to] = unread.back();
    unread.pop_back();
    readBody(*from, *to);
  }
}

void Reader::readBody(const spirv::Function &from, llvm::Function &to) {
  if (from.blocks.empty())
    return report("the function is not defined");
  locals.clear();
  for (llvm::Argument &argument : to.args())
    locals[from.parameters[argument.getArgNo()].result] = &argument;
  builder.SetInsertPoint(llvm::BasicBlock::Create(to.getContext(), "", &to));
  if (lines)
    builder.SetCurrentDebugLocation(lines->at(to, "", 0, 0));
  for (const spirv::Block &each : from.blocks)
    locals[each.label] = llvm::BasicBlock::Create(to.getContext(), "", &to);
  endOfPrologue = builder.CreateBr(block(from.blocks.front().label));

  llvm::SmallVector<const Instruction *> phis;
  LoopHints hints;
  for (const spirv::Block &each : from.blocks) {
    builder.SetInsertPoint(block(each.label));
    for (const Instruction &instruction : each.instructions) {
      llvm::Value *result = read(instruction);
      if (instruction.result)
        locals[instruction.result] = result;
      if (instruction.opcode == OpPhi)
        phis.push_back(&instruction);
      if (instruction.opcode == OpLoopMerge)
        if (llvm::MDNode *hint = unrollHint(builder, instruction))
          hints.emplace_back(builder.GetInsertBlock(), hint);
    }
  }

  for (const Instruction *instruction : phis) {
    auto *phi = llvm::cast<llvm::PHINode>(locals[instruction->result]);
    llvm::SmallDenseMap<llvm::BasicBlock *, llvm::Value *> inputs;
    for (std::size_t i = 0; i < instruction->operands.size(); i += 2)
      inputs[block(instruction->operand(i + 1))] = operand(*instruction, i);
    // LLVM wants an input for each case of a switch.
    for (llvm::BasicBlock *predecessor : llvm::predecessors(phi->getParent()))
      phi->addIncoming(inputs.lookup(predecessor), predecessor);
  }
  if (errors.empty()) {
    attachHints(to, hints);
    llvm::removeUnreachableBlocks(to);
  }
  currentLine = nullptr;
  endOfPrologue = nullptr;
}

llvm::Value *Reader::read(const Instruction &instruction) {
  if (llvm::Value *result = readControlFlow(instruction))
    return result;
  if (llvm::Value *result = target.readNatively(*this, instruction))
    return result;
  for (auto *family :
       {readMemory, readArithmetic, readConversion, readExtended, readAtomic, readImage})
    if (llvm::Value *result = family(*this, instruction))
      return result;
  llvm::Value *result = target.read(*this, instruction);
  return result ? result : refuse(instruction, impossible(featureOf(instruction.opcode)));
}

llvm::Value *Reader::readControlFlow(const Instruction &instruction) {
  auto blockAt = [&](std::size_t position) { return block(instruction.operand(position)); };
  switch (instruction.opcode) {
  case OpLine:
    currentLine = &instruction;
    if (lines)
      builder.SetCurrentDebugLocation(lines->at(*builder.GetInsertBlock()->getParent(),
                                                index.definition(instruction.operand(0)).string(0),
                                                instruction.operand(1), instruction.operand(2)));
    return nothing();
  case OpNoLine:
  case OpNop:
  case OpLoopMerge:
  case OpSelectionMerge:
  case OpAssumeTrueKHR:
    return nothing();
  case OpPhi:
    return builder.CreatePHI(type(instruction.type), instruction.operands.size() / 2);
  case OpBranch:
    return builder.CreateBr(blockAt(0));
  case OpBranchConditional:
    return builder.CreateCondBr(operand(instruction, 0), blockAt(1), blockAt(2));
  case OpSwitch: {
    llvm::SwitchInst *choice = builder.CreateSwitch(operand(instruction, 0), blockAt(1));
    unsigned bits = choice->getCondition()->getType()->getIntegerBitWidth();
    std::size_t words = bits > 32 ? 2 : 1;
    for (std::size_t i = 2; i < instruction.operands.size(); i += words + 1) {
      llvm::APInt label(64, llvm::Make_64(instruction.operand(i + 1), instruction.operand(i)));
      choice->addCase(builder.getInt(label.zextOrTrunc(bits)), blockAt(i + words));
    }
    return choice;
  }
  case OpReturn:
    return builder.CreateRetVoid();
  case OpReturnValue:
    return builder.CreateRet(operand(instruction, 0));
  case OpUnreachable:
    return builder.CreateUnreachable();
  case OpFunctionCall: {
    Id id = instruction.operand(0);
    if (index.function(id)->blocks.empty()) {
      std::string name = index.linkage(id).value_or(spirv::Linkage()).name;
      if (std::optional<spirv::InlineAssembly> assembly = spirv::inlineAssemblyIn(name)) {
        llvm::Value *result = target.callInlineAssembly(*this, instruction, *assembly);
        return result ? result : refuse(instruction, impossible("inline assembly"));
      }
      return refuse(instruction, "undefined symbol '" + printable(demangle(name)) + "'");
    }
    return readCall(*this, instruction, *index.function(id));
  }
  default:
    return nullptr;
  }
}

} // namespace clc::lift
