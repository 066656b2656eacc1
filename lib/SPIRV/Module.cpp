#include "SPIRV/Module.h"

namespace clc::spirv {

std::string Instruction::string(std::size_t index) const {
  std::string text;
  for (; index < operands.size(); ++index) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      auto byte = static_cast<char>(operands[index].word >> shift);
      if (byte == '\0')
        return text;
      text.push_back(byte);
    }
  }
  return text;
}

std::size_t Instruction::afterString(std::size_t index) const {
  return std::min(operands.size(), index + string(index).size() / sizeof(Word) + 1);
}

void Instruction::appendString(std::string_view text) {
  std::size_t first = operands.size();
  operands.resize(first + text.size() / sizeof(Word) + 1);
  for (std::size_t i = 0; i < text.size(); ++i)
    operands[first + i / 4].word |= Word{static_cast<unsigned char>(text[i])} << (i % 4 * 8);
}

void Instruction::replaceString(std::size_t index, std::string_view text) {
  std::vector<Operand> rest(operands.begin() + afterString(index), operands.end());
  operands.resize(index);
  appendString(text);
  operands.insert(operands.end(), rest.begin(), rest.end());
}

} // namespace clc::spirv
