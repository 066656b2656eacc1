// Inline assembly, and the intrinsics of the library that stand for one instruction.

#include "Backend/PTX/Write/FunctionWriter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace clc::ptx {
namespace {

struct Spelling {
  llvm::StringLiteral name; ///< Without "llvm."
  const char *text;
  const char *constraints;
};

constexpr Spelling spellings[] = {
    {"nvvm.bar.warp.sync", "bar.warp.sync $0;", "r"},
    {"nvvm.barrier0", "bar.sync 0;", ""},
    {"nvvm.barrier.cta.sync.aligned.all", "bar.sync $0;", "n"},
    {"nvvm.isspacep.global", "isspacep.global $0, $1;", "=b,l"},
    {"nvvm.isspacep.local", "isspacep.local $0, $1;", "=b,l"},
    {"nvvm.isspacep.shared", "isspacep.shared $0, $1;", "=b,l"},
    {"nvvm.membar.cta", "membar.cta;", ""},
    {"nvvm.membar.gl", "membar.gl;", ""},
    {"nvvm.membar.sys", "membar.sys;", ""},
    {"nvvm.shfl.sync.idx.i32", "shfl.sync.idx.b32 $0, $2, $3, $4, $1;", "=r,r,r,r,n"},
    {"nvvm.vote.all.sync", "vote.sync.all.pred $0, $2, $1;", "=b,r,b"},
    {"nvvm.vote.any.sync", "vote.sync.any.pred $0, $2, $1;", "=b,r,b"},
    {"nvvm.vote.ballot.sync", "vote.sync.ballot.b32 $0, $2, $1;", "=r,r,b"},
    {"trap", "trap;", ""}};

constexpr std::pair<llvm::StringLiteral, Shape> registerLetters[] = {{"r", wordShape},
                                                                     {"l", longShape},
                                                                     {"f", {Register::Float, 32}},
                                                                     {"d", {Register::Double, 64}},
                                                                     {"h", {Register::Short, 16}},
                                                                     {"c", {Register::Short, 16}},
                                                                     {"b", predicateShape},
                                                                     {"N", longShape}};

/// Of the first alternative that is a register.
std::optional<Shape> registerFor(const llvm::InlineAsm::ConstraintInfo &constraint) {
  for (const std::string &letter : constraint.Codes)
    for (auto [known, shape] : registerLetters)
      if (known == letter && !constraint.isIndirect)
        return shape;
  return std::nullopt;
}

bool takesLiteral(const llvm::InlineAsm::ConstraintInfo &constraint) {
  return llvm::is_contained(constraint.Codes, "n") || llvm::is_contained(constraint.Codes, "i");
}

/// Puts the operands in the places of $1 and ${1}. Empty if the text asks for anything else.
std::optional<std::string> substitute(llvm::StringRef text, llvm::ArrayRef<Part> operands,
                                      llvm::StringRef unique) {
  std::string result;
  for (std::size_t dollar; (dollar = text.find('$')) != text.npos;) {
    result += text.take_front(dollar);
    text = text.drop_front(dollar + 1);
    unsigned position = 0;
    if (text.consume_front("$"))
      result += '$';
    else if (text.consume_front("{:uid}"))
      result += unique;
    else if (bool hasBraces = text.consume_front("{");
             !text.consumeInteger(10, position) && position < operands.size() &&
             (!hasBraces || text.consume_front("}") || text.consume_front(":r}")))
      result += operands[position].text;
    else
      return std::nullopt;
  }
  return result += text;
}

} // namespace

Parts FunctionWriter::assemble(llvm::CallInst &call, llvm::StringRef text,
                               llvm::StringRef constraints) {
  Parts operands;
  unsigned inputCount = 0;
  for (const llvm::InlineAsm::ConstraintInfo &each :
       llvm::InlineAsm::ParseConstraints(constraints)) {
    if (each.Type == llvm::InlineAsm::isClobber)
      continue;
    std::optional<Shape> shape = registerFor(each);
    llvm::Value *input =
        each.Type == llvm::InlineAsm::isInput ? call.getArgOperand(inputCount++) : nullptr;
    const auto *known = llvm::dyn_cast_or_null<llvm::ConstantInt>(input);
    if (unsigned output = 0;
        input && !each.Codes.empty() && llvm::to_integer(each.Codes[0], output)) {
      Part tied = operands[output];
      code.copy(tied, code.regroup(partsOf(input), Shape(tied)).front());
      operands.push_back(tied);
    } else if (known && takesLiteral(each)) {
      operands.push_back({longShape, toString(known->getValue(), 10, known->getBitWidth() > 1)});
    } else if (shape) {
      operands.push_back(input && !llvm::isa<llvm::UndefValue>(input)
                             ? code.inRegister(code.regroup(partsOf(input), *shape).front())
                             : code.fresh(*shape));
    } else {
      return refuse(call, "an operand of inline assembly with the constraint '" +
                              llvm::join(each.Codes, "") + "'");
    }
  }
  std::optional<std::string> filled = substitute(text, operands, std::to_string(labelCount++));
  if (!filled)
    return refuse(call, "a placeholder in the inline assembly '" + text + "'");
  code.line(*filled);

  Parts results;
  llvm::Type *type = call.getType();
  if (!type->isVoidTy())
    for (auto [member, operand] : llvm::zip(
             type->isStructTy() ? type->subtypes() : llvm::ArrayRef<llvm::Type *>(type), operands))
      results.append(code.regroup(operand, shapesOf(member)));
  return results;
}

Parts FunctionWriter::callNvvm(llvm::CallInst &call) {
  llvm::StringRef name = call.getCalledFunction()->getName();
  if (name.consume_front("llvm.nvvm.read.ptx.sreg."))
    return {code.compute(wordShape, "mov.u32", Part{wordShape, ("%" + name).str()})};
  for (const Spelling &spelling : spellings)
    if (spelling.name == name.split('.').second)
      return assemble(call, spelling.text, spelling.constraints);
  return refuse(call, name);
}

} // namespace clc::ptx
