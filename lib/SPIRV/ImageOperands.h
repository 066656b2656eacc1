// The optional operands of image reads and writes.

#ifndef CLC_SPIRV_IMAGEOPERANDS_H
#define CLC_SPIRV_IMAGEOPERANDS_H

#include "SPIRV/Module.h"

namespace clc::spirv {

/// The index of the ImageOperands mask, or 0 if the instruction has none.
inline std::size_t imageOperandsPosition(const Instruction &instruction) {
  std::size_t position = 0;
  if (instruction.opcode == spv::Op::OpImageWrite)
    position = 3;
  else if (instruction.opcode == spv::Op::OpImageRead ||
           instruction.opcode == spv::Op::OpImageSampleExplicitLod)
    position = 2;
  return position < instruction.operands.size() ? position : 0;
}

} // namespace clc::spirv

#endif
