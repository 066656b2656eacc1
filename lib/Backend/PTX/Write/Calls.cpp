// Parameters, calls and results. A kernel's arguments are laid out as the host has them. Between
// functions, each part of a value takes a word or two.

#include "Backend/PTX/Write/FunctionWriter.h"

#include <fmt/core.h>
#include <llvm/IR/InlineAsm.h>

namespace clc::ptx {
namespace {

struct Slot {
  Shape shape;
  unsigned offset;
};

llvm::SmallVector<Slot> slotsFor(llvm::ArrayRef<Shape> shapes) {
  llvm::SmallVector<Slot> slots;
  unsigned end = 0;
  for (Shape shape : shapes) {
    Shape passed = shape.width() < 32 ? wordShape : shape.whole();
    slots.push_back({passed, static_cast<unsigned>(llvm::alignTo(end, passed.bits / 8))});
    end = slots.back().offset + passed.bits / 8;
  }
  return slots;
}

std::string declareBytes(llvm::Align alignment, const std::string &name, std::uint64_t size) {
  return fmt::format(".param .align {} .b8 {}[{}]", alignment.value(), name,
                     std::max<std::uint64_t>(size, 1));
}

std::string declareSlots(llvm::Type *type, const std::string &name) {
  llvm::SmallVector<Slot> slots = slotsFor(shapesOf(type));
  if (slots.size() == 1)
    return fmt::format(".param .b{} {}", slots[0].shape.bits, name);
  return declareBytes(llvm::Align(8), name,
                      slots.empty() ? 0 : slots.back().offset + slots.back().shape.bits / 8);
}

std::string declareArgument(const llvm::Argument &argument) {
  std::string name = parameterName(argument);
  if (llvm::StringRef given = declarationOf(argument); !given.empty())
    return (".param " + given + " " + name).str();
  auto [size, alignment] = placeOf(argument);
  llvm::Type *type = argument.getType();
  if (argument.hasByValAttr() || type->isVectorTy() || type->isAggregateType() || size > 8)
    return declareBytes(alignment, name, size);
  return fmt::format(".param .{}{} {}",
                     type->isHalfTy()            ? 'b'
                     : type->isFloatingPointTy() ? 'f'
                                                 : 'u',
                     8 * size, name);
}

std::string resultName(const llvm::Function &function) {
  return unusedName(*function.getParent(), "func_retval0");
}

} // namespace

std::string signatureOf(const llvm::Function &function) {
  std::string text = isKernel(function)         ? ".entry "
                     : function.isDeclaration() ? ".extern .func "
                                                : ".func ";
  if (!function.getReturnType()->isVoidTy())
    text += "(" + declareSlots(function.getReturnType(), resultName(function)) + ") ";
  text += function.getName().str() + "(";
  for (const llvm::Argument &argument : function.args())
    text += (argument.getArgNo() ? ",\n\t" : "\n\t") +
            (isKernel(function) ? declareArgument(argument)
                                : declareSlots(argument.getType(), parameterName(argument)));
  return text + (function.arg_empty() ? ")\n" : "\n)\n") +
         function.getFnAttribute(directivesAttribute).getValueAsString().str();
}

void FunctionWriter::loadParameters() {
  for (const llvm::Argument &argument : function.args())
    if (!argument.use_empty() && !argument.hasByValAttr())
      values[&argument] = isKernel(function)
                              ? access("ld.param", {parameterName(argument)}, argument.getType(),
                                       placeOf(argument).alignment)
                              : loadParameter(parameterName(argument), argument.getType());
}

void FunctionWriter::storeParameter(const std::string &name, const Parts &parts) {
  for (auto [part, slot] : llvm::zip(parts, slotsFor(Shapes(parts.begin(), parts.end()))))
    code.line(fmt::format("st.param{} [{}+{}], {};", slot.shape.typeName().data(), name,
                          slot.offset, code.inRegister(code.moved(part, slot.shape)).text));
}

Parts FunctionWriter::loadParameter(const std::string &name, llvm::Type *type) {
  Parts parts;
  Shapes shapes = shapesOf(type);
  for (auto [shape, slot] : llvm::zip(shapes, slotsFor(shapes)))
    parts.push_back(
        code.moved(code.compute(slot.shape, "ld.param" + slot.shape.typeName(),
                                Part{longShape, fmt::format("[{}+{}]", name, slot.offset)}),
                   shape));
  return parts;
}

void FunctionWriter::returnValue(llvm::Value *value) {
  if (value)
    storeParameter(resultName(function), partsOf(value));
  code.line("ret;");
}

Parts FunctionWriter::call(llvm::CallInst &call) {
  if (const auto *assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand()))
    return assemble(call, assembly->getAsmString(), assembly->getConstraintString());
  if (auto *builtin = llvm::dyn_cast<llvm::IntrinsicInst>(&call))
    return intrinsic(*builtin);
  const llvm::Function *callee = call.getCalledFunction();
  if (!callee)
    return refuse(call, "a call through a pointer");

  const llvm::Module &module = *function.getParent();
  code.line("{");
  std::string arguments;
  for (llvm::Use &argument : call.args()) {
    std::string name = unusedName(module, "param" + std::to_string(argument.getOperandNo()));
    code.line(declareSlots(argument->getType(), name) + ";");
    storeParameter(name, partsOf(argument));
    arguments += (arguments.empty() ? "" : ", ") + name;
  }
  std::string result = unusedName(module, "retval0");
  bool hasResult = !call.getType()->isVoidTy();
  if (hasResult)
    code.line(declareSlots(call.getType(), result) + ";");
  code.line("call.uni " + (hasResult ? "(" + result + "), " : "") + callee->getName() + ", (" +
            arguments + ");");
  Parts parts = loadParameter(result, call.getType());
  code.line("}");
  return parts;
}

} // namespace clc::ptx
