// From which generation of GPUs on PTX has each instruction, as NVIDIA's manual of PTX says.

#ifndef CLC_BACKEND_PTX_GENERATIONS_H
#define CLC_BACKEND_PTX_GENERATIONS_H

#include <string_view>

namespace clc::ptx {

constexpr unsigned halfArithmeticFrom = 53;
constexpr unsigned doubleAtomicsFrom = 60;
constexpr unsigned dotProductsFrom = 61;
constexpr unsigned halfAtomicsFrom = 70;
constexpr unsigned memoryOrdersFrom = 70;

struct InstructionNeed {
  std::string_view name;
  unsigned generation = 0; ///< 0 if every GPU has it, or if we don't know it.
};

/// The instruction of some inline PTX that needs the newest GPU.
InstructionNeed newestInstructionIn(std::string_view text);

} // namespace clc::ptx

#endif
