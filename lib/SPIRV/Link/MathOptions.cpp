#include "SPIRV/Link/MathOptions.h"

#include <algorithm>
#include <set>

namespace clc::spirv {
namespace {

using enum spv::Op;

constexpr std::string_view fixedMathMark = "clc.link.fixed_math";
constexpr std::string_view openMathMark = "clc.link.open_math";

Word fastMathMode(std::span<const std::string> flags) {
  using enum spv::FPFastMathModeMask;
  static const std::array<std::pair<std::string_view, spv::FPFastMathModeMask>, 4> modes = {
      {{"-cl-no-signed-zeros", NSZ},
       {"-cl-finite-math-only", NotNaN | NotInf},
       {"-cl-unsafe-math-optimizations", NSZ | AllowRecip},
       {"-cl-fast-relaxed-math", NotNaN | NotInf | NSZ | AllowRecip | Fast}}};
  Word mode = 0;
  for (auto [flag, allowed] : modes)
    if (std::ranges::count(flags, flag) > 0)
      mode |= static_cast<Word>(allowed);
  return mode;
}

LibraryMath meaningOf(const Instruction &string) {
  std::string text = string.opcode == OpString ? string.string(0) : "";
  return text == fixedMathMark  ? LibraryMath::Fixed
         : text == openMathMark ? LibraryMath::Open
                                : LibraryMath::NoLibrary;
}

} // namespace

LibraryMath libraryMathOf(const Module &module) {
  for (const Instruction &string : module.strings)
    if (LibraryMath math = meaningOf(string); math != LibraryMath::NoLibrary)
      return math;
  return LibraryMath::NoLibrary;
}

void setLibraryMath(Module &module, LibraryMath math) {
  std::erase_if(module.strings, [](const Instruction &string) {
    return meaningOf(string) != LibraryMath::NoLibrary;
  });
  if (math == LibraryMath::NoLibrary)
    return;
  module.strings.push_back({OpString, 0, module.newId()});
  module.strings.back().appendString(math == LibraryMath::Fixed ? fixedMathMark : openMathMark);
}

void applyMathFlags(Module &module, std::span<const std::string> flags) {
  Word mode = fastMathMode(flags);
  if (mode == 0)
    return;

  // The only instructions that may have the decoration before SPIR-V 1.6.
  static constexpr std::array arithmetic = {OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem, OpFMod};
  std::set<Id> unmarked;
  forEachInstruction(module, [&](const Instruction &instruction) {
    if (std::ranges::count(arithmetic, instruction.opcode) > 0)
      unmarked.insert(instruction.result);
  });
  for (Instruction &decoration : module.decorations)
    if (decoration.opcode == OpDecorate &&
        decoration.operand<spv::Decoration>(1) == spv::Decoration::FPFastMathMode) {
      decoration.operands[2].word |= mode;
      unmarked.erase(decoration.operand(0));
    }
  for (Id id : unmarked)
    module.decorations.push_back(
        {OpDecorate,
         0,
         0,
         {idOperand(id), literal(spv::Decoration::FPFastMathMode), literal(mode)}});
}

} // namespace clc::spirv
