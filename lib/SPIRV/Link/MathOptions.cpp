#include "SPIRV/Link/MathOptions.h"

#include "SPIRV/Strings.h"
#include "Target/MathOptions.h"

#include <algorithm>
#include <set>

namespace clc::spirv {
namespace {

using enum spv::Op;

constexpr std::string_view fixedMathMark = "clc.link.fixed_math";
constexpr std::string_view openMathMark = "clc.link.open_math";

Word fastMathMode(std::span<const std::string> flags) {
  Word mode = 0;
  for (const std::string &flag : flags)
    if (const MathOption *option = findMathOption(flag))
      mode |= static_cast<Word>(option->allows);
  return mode;
}

} // namespace

LibraryMath libraryMathOf(const Module &module) {
  return !stringsAfter(module, fixedMathMark).empty()  ? LibraryMath::Fixed
         : !stringsAfter(module, openMathMark).empty() ? LibraryMath::Open
                                                       : LibraryMath::NoLibrary;
}

void setLibraryMath(Module &module, LibraryMath math) {
  removeStrings(module, fixedMathMark);
  removeStrings(module, openMathMark);
  if (math != LibraryMath::NoLibrary)
    addString(module, math == LibraryMath::Fixed ? fixedMathMark : openMathMark);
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
