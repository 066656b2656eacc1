// repairPrintfFormats of Repair.h.

#include "SPIRV/Repair/Repair.h"
#include "SPIRV/Repair/Rewrite.h"

#include <spirv/unified1/OpenCL.std.h>

namespace clc::spirv {
namespace {

using enum spv::Op;

void castFormat(Rewriter &rewriter, Instruction call) {
  const Index &index = rewriter.index;
  const Instruction &pointer = index.typeOf(call.operand(2));
  if (index.definition(call.operand(0)).string(0) != "OpenCL.std" ||
      index.definition(pointer.operand(1)).opcode == OpTypeInt)
    return;
  call.operands[2] = rewriter.bitcast(
      rewriter.pointerType(pointer.operands[0], rewriter.integerType(8)), call.operands[2]);
  rewriter.emit(std::move(call));
}

} // namespace

void repairPrintfFormats(Module &module) {
  rewriteEach(
      module,
      [](const Instruction &instruction) {
        return instruction.opcode == OpExtInst && instruction.operand(1) == OpenCLLIB::Printf;
      },
      castFormat);
}

} // namespace clc::spirv
