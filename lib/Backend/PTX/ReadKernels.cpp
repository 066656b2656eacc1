// Entry points, with their parameters declared as NVIDIA's driver expects them.

#include "Backend/PTX/Target.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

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

std::string directivesOf(Reader &reader, Id kernel, const Job &job) {
  constexpr unsigned warpSize = 32;
  std::string directives;
  for (const Instruction &mode : reader.input.executionModes) {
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

} // namespace

void Target::declareKernel(Reader &reader, const spirv::Function &from, llvm::Function &to) {
  if (!isIdentifier(to.getName()))
    reader.report("this name is not allowed in PTX");
  for (llvm::Argument &argument : to.args())
    declareParameter(reader, from.parameters[argument.getArgNo()], argument);
  to.addFnAttr(directivesAttribute, directivesOf(reader, from.id(), job));
}

} // namespace clc::ptx
