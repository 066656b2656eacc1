// repairFloatCompareExchange and repairPrintfFormats of Repair.h.

#include "SPIRV/Repair/Repair.h"
#include "SPIRV/Repair/Rewrite.h"

#include <spirv/unified1/OpenCL.std.h>

namespace clc::spirv {
namespace {

using enum spv::Op;

void exchangeBits(Rewriter &rewriter, Instruction exchange) {
  const Instruction &real = rewriter.index.definition(exchange.type);
  if (real.opcode != OpTypeFloat)
    return;
  Id integer = rewriter.integerType(real.operand(0));
  Id pointer =
      rewriter.pointerType(rewriter.index.typeOf(exchange.operand(0)).operands[0], integer);
  exchange.operands[0] = rewriter.bitcast(pointer, exchange.operands[0]);
  for (Operand &value : std::span(exchange.operands).last(2))
    value = rewriter.bitcast(integer, value);
  Id bits = rewriter.emit({exchange.opcode, integer, 0, exchange.operands});
  rewriter.emit({OpBitcast, exchange.type, exchange.result, {idOperand(bits)}});
}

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

void repairFloatCompareExchange(Module &module) {
  rewriteEach(
      module,
      [](const Instruction &instruction) {
        return instruction.opcode == OpAtomicCompareExchange ||
               instruction.opcode == OpAtomicCompareExchangeWeak;
      },
      exchangeBits);
}

void repairPrintfFormats(Module &module) {
  rewriteEach(
      module,
      [](const Instruction &instruction) {
        return instruction.opcode == OpExtInst && instruction.operand(1) == OpenCLLIB::Printf;
      },
      castFormat);
}

} // namespace clc::spirv
