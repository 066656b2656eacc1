#include "Backend/PTX/MendText.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace clc::ptx {
namespace {

/// Empty for an instruction that is right.
std::string replacementOf(llvm::StringRef opcode, llvm::ArrayRef<std::string> operands) {
  auto spell = [&](std::string_view pattern, auto... more) {
    return fmt::format(fmt::runtime(pattern), operands[0], operands[1], more...);
  };
  // LLVM 15 writes these for a shift by 31 or 15, whose factor is positive. A true multiplication
  // by such a number has become a shift and a negation before that.
  if (opcode == "mul.wide.s32" && operands[2] == "-2147483648")
    return spell("cvt.s64.s32 {0}, {1}; shl.b64 {0}, {0}, 31;");
  if (opcode == "mul.wide.s16" && operands[2] == "-32768")
    return spell("cvt.s32.s16 {0}, {1}; shl.b32 {0}, {0}, 15;");

  // LLVM 15 writes this for a mask on a signed shift, and loses the copies of the sign. After an
  // unsigned shift it would have dropped such a mask.
  if (unsigned start = 0, length = 0; opcode == "bfe.u64" && llvm::to_integer(operands[2], start) &&
                                      llvm::to_integer(operands[3], length) && start + length > 64)
    return spell("shr.s64 {0}, {1}, {2}; bfe.u64 {0}, {0}, 0, {3};", start, length);

  // NVIDIA's assembler takes these never to overflow, so that the lowest number becomes positive.
  if (opcode == "neg.s16")
    return spell("mul.lo.s16 {0}, {1}, -1;");
  if (opcode == "abs.s16")
    return spell("{{ .reg .b32 a; cvt.s32.s16 a, {1}; abs.s32 a, a; cvt.u16.u32 {0}, a; }}");
  if (opcode == "abs.s32" || opcode == "abs.s64")
    return spell("{{ .reg .b{2} a; sub.s{2} a, 0, {1}; min.u{2} {0}, a, {1}; }}",
                 opcode.take_back(2).str());

  // In `a + (-b >> 1)` it would negate after the shift.
  if (opcode == "neg.s32")
    return spell("not.b32 {0}, {1}; add.s32 {0}, {0}, 1;");

  // For Hopper it merges these with a comparison of their result, and gets that one wrong.
  if (opcode == "max.s16" || opcode == "min.s16")
    return spell("{{ .reg .b32 a, b; cvt.s32.s16 a, {1}; cvt.s32.s16 b, {2}; {3}.s32 a, a, b; "
                 "cvt.u16.u32 {0}, a; }}",
                 operands[2], opcode.take_front(3).str());

  // It forgets the width of the register here, so that a later cvt keeps the copies of the sign.
  if (opcode == "ld.param.s8" && operands[0].starts_with("%rs"))
    return spell("ld.param.u8 {0}, {1}; cvt.s16.s8 {0}, {0};");
  return "";
}

std::string mendLine(llvm::StringRef line) {
  auto [opcode, rest] = llvm::getToken(line);
  // A line of a table may have megabytes.
  if (opcode.empty() || !llvm::isAlpha(opcode.front()))
    return line.str();
  llvm::SmallVector<std::string, 4> operands;
  for (llvm::StringRef operand : llvm::split(rest, ','))
    operands.push_back(operand.trim(" \t;").str());
  std::string replacement = replacementOf(opcode, operands);
  return replacement.empty() ? line.str() : "\t" + replacement;
}

/// The assembler crashes on a parameter that is named as a kernel is. Only `.entry` names a kernel.
void renameParameter(std::string &text, const std::string &name) {
  auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; };
  for (std::size_t at = 1; (at = text.find(name, at)) != text.npos; at += name.size())
    if (!isInName(text[at - 1]) && !isInName(text[at + name.size()]) &&
        text[at + name.size()] != '(')
      text.insert(at, "__clc_");
}

} // namespace

std::string mendText(llvm::StringRef text, llvm::ArrayRef<llvm::StringRef> kernels) {
  std::string mended;
  bool isInline = false;
  for (llvm::StringRef line : llvm::split(text, '\n'))
    if (line == (isInline ? "\t// end inline asm" : "\t// begin inline asm"))
      isInline = !isInline;
    else
      mended.append(isInline ? line.str() : mendLine(line)) += '\n';
  for (llvm::StringRef kernel : kernels)
    if (llvm::Regex("(param_?|retval)[0-9]+$").match(kernel))
      renameParameter(mended, kernel.str());
  return mended;
}

} // namespace clc::ptx
