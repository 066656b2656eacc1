// Entry points, with their parameters declared as NVIDIA's driver expects them.

#include "Backend/PTX/Read/Read.h"
#include "Backend/PTX/Read/Reader.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

namespace clc::ptx {
namespace {

using enum spv::Op;

bool isIdentifier(std::string_view name) {
  // NVIDIA's assembler has a meaning for these, and for functions of its own that start with
  // __cuda.
  constexpr std::string_view reserved[] = {"A7", "WARP_SZ", "function_name", "inlined_at",
                                           "vprintf"};
  auto isAllowed = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; };
  return !name.empty() && llvm::all_of(name, isAllowed) && !llvm::isDigit(name.front()) &&
         (name.size() > 1 || llvm::isAlpha(name.front())) && !llvm::is_contained(reserved, name) &&
         !name.starts_with("__cuda") && !name.starts_with("__clc_");
}

std::string declareImage(const Instruction &type) {
  if (type.operand<spv::AccessQualifier>(7) == spv::AccessQualifier::ReadOnly)
    return ".texref";
  return type.operand<spv::Dim>(1) == spv::Dim::Buffer ? ".u64 .ptr .surfref" : ".surfref";
}

std::string declarePointer(Reader &reader, const Instruction &parameter, unsigned space) {
  llvm::Type *pointee = reader.pointee(parameter.result);
  std::uint64_t alignment =
      pointee->isSized() ? reader.layout().getABITypeAlign(pointee).value() : 1;
  // The driver packs local arguments by this number, and kernels cast them to wider types.
  if (space == SharedSpace)
    return fmt::format(".u64 .ptr .shared .align {}", std::max<std::uint64_t>(alignment, 16));
  return fmt::format(".u64 .ptr .{} .align {}", space == ConstSpace ? "const" : "global",
                     alignment);
}

void passByValue(llvm::Argument &argument, const ByValue &copy) {
  llvm::LLVMContext &context = argument.getContext();
  argument.addAttr(llvm::Attribute::getWithAlignment(context, copy.alignment));
  argument.addAttr(llvm::Attribute::getWithByValType(context, copy.type));
}

void declareParameter(Reader &reader, const Instruction &parameter, llvm::Argument &argument) {
  if (std::optional<ByValue> copy = reader.byValue(parameter))
    return passByValue(argument, *copy);
  const Instruction &type = reader.index.definition(parameter.type);
  std::string declaration;
  if (type.opcode == OpTypeImage)
    declaration = declareImage(type);
  else if (type.opcode == OpTypeSampler)
    declaration = ".samplerref";
  else if (type.opcode == OpTypePointer)
    declaration = declarePointer(reader, parameter, argument.getType()->getPointerAddressSpace());
  if (!declaration.empty())
    argument.addAttr(
        llvm::Attribute::get(argument.getContext(), declarationAttribute, declaration));
}

std::string directivesOf(Reader &reader, const spirv::Module &input, Id kernel, const Job &job) {
  constexpr unsigned warpSize = 32;
  std::string directives;
  for (const Instruction &mode : input.executionModes) {
    if (mode.operand(0) != kernel)
      continue;
    auto number = [&](std::size_t position) {
      return mode.opcode == OpExecutionMode
                 ? mode.operand(position)
                 : reader.index.constantValue(mode.operand(position)).value_or(0);
    };
    using enum spv::ExecutionMode;
    auto kind = mode.operand<spv::ExecutionMode>(1);
    if ((kind == LocalSize || kind == LocalSizeId) && number(2) && number(3) && number(4))
      directives += fmt::format(".reqntid {}, {}, {}\n", number(2), number(3), number(4));
    else if (kind == SubgroupSize && number(2) != warpSize)
      reader.report(fmt::format("sub-groups of {} work-items can't be had in PTX, where they are "
                                "warps of {}",
                                number(2), warpSize));
  }
  for (llvm::StringRef flag : job.options.vendorFlags)
    if (unsigned count = 0;
        flag.consume_front("-cl-nv-maxrregcount=") && !flag.getAsInteger(10, count) && count > 0)
      directives += fmt::format(".maxnreg {}\n", count);
  return directives;
}

void recordOptions(const Job &job, llvm::Module &output) {
  llvm::SmallVector<llvm::Metadata *> strings;
  for (const std::string &option : job.options.buildFlags)
    strings.push_back(llvm::MDString::get(output.getContext(), option));
  output.getOrInsertNamedMetadata(optionsMetadata)
      ->addOperand(llvm::MDNode::get(output.getContext(), strings));
}

bool takesPipeOrQueue(const Reader &reader, const spirv::Function &kernel) {
  return llvm::any_of(kernel.parameters, [&](const Instruction &parameter) {
    spv::Op type = reader.index.definition(parameter.type).opcode;
    return type == OpTypePipe || type == OpTypeQueue;
  });
}

void forbidContraction(llvm::Function &kernel) {
  for (std::vector pending = {&kernel}; !pending.empty();) {
    llvm::Function *function = pending.back();
    pending.pop_back();
    if (!function || !function->hasFnAttribute(contractionAttribute))
      continue;
    function->removeFnAttr(contractionAttribute);
    for (llvm::Instruction &instruction : llvm::instructions(*function))
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        pending.push_back(call->getCalledFunction());
  }
}

} // namespace

Diagnostics readKernels(const spirv::Module &input, const Job &job, llvm::Module &output) {
  if (input.memoryModel.empty() || input.memoryModel.front().operand<spv::AddressingModel>(0) !=
                                       spv::AddressingModel::Physical64)
    return {inputError(job.source.name, "PTX needs an OpenCL module with 64-bit addresses")};
  recordOptions(job, output);

  std::unordered_set<Id> special = spirv::constructorsAndDestructors(input);
  Reader reader(input, job.source.name, output);
  for (const Instruction &entry : input.entryPoints) {
    const spirv::Function &function = *reader.index.function(entry.operand(1));
    const std::string &name = reader.currentKernel = entry.string(2);
    // The kernels call the constructors themselves.
    if (special.contains(function.id()))
      continue;
    // PTX can't call a kernel, so one that is called is read a second time.
    llvm::Function *kernel = reader.declare(function, name);
    kernel->setCallingConv(llvm::CallingConv::PTX_Kernel);
    kernel->setLinkage(llvm::GlobalValue::ExternalLinkage);
    if (!isIdentifier(name) || kernel->getName() != name)
      reader.report("this name is not allowed in PTX");
    for (llvm::Argument &argument : kernel->args())
      declareParameter(reader, function.parameters[argument.getArgNo()], argument);
    kernel->addFnAttr(directivesAttribute, directivesOf(reader, input, function.id(), job));
    std::size_t earlierErrors = reader.errors.size();
    reader.readBodies();
    if (spirv::hasMode(input, function.id(), spv::ExecutionMode::ContractionOff))
      forbidContraction(*kernel);
    if (reader.errors.size() == earlierErrors && takesPipeOrQueue(reader, function))
      reader.report("pipes and queues can't be compiled to PTX");
  }
  return std::move(reader.errors);
}

} // namespace clc::ptx
