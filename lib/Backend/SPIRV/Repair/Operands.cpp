#include "Backend/SPIRV/Repair/Passes.h"
#include "SPIRV/Tools.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

#include <cstring>
#include <span>

namespace clc::backend {

void removeUnknownOperands(std::string &bytes) {
  using enum spv::Op;
  std::vector<Word> words(bytes.size() / sizeof(Word));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(Word));

  // The translator writes declarations of all kinds before the first function.
  std::size_t removedBytes = 0;
  for (std::size_t at = headerWords, size = 0; at < words.size(); at += size) {
    size = words[at] >> spv::WordCountShift;
    auto opcode = static_cast<spv::Op>(words[at] & spv::OpCodeMask);
    if (size == 0 || size > words.size() - at || opcode == OpFunction)
      return;
    std::span instruction(&words[at], size);
    std::size_t offset = at * sizeof(Word) - removedBytes;

    if (opcode == OpDecorate && size > 3 &&
        instruction[2] == static_cast<Word>(spv::Decoration::LinkageAttributes) &&
        instruction.back() > static_cast<Word>(spv::LinkageType::LinkOnceODR)) {
      bytes.erase(offset, instruction.size_bytes());
      removedBytes += instruction.size_bytes();
    } else if (opcode == OpExtInst && size == 8 &&
               instruction[4] == OpenCLDebugInfo100DebugTypePointer && instruction[6] == ~Word{0}) {
      instruction[6] = static_cast<Word>(spv::StorageClass::Function);
      std::memcpy(&bytes[offset], instruction.data(), instruction.size_bytes());
    }
  }
}

} // namespace clc::backend
