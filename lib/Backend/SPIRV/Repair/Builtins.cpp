// The repairs that concern builtin functions.

#include "Backend/SPIRV/Repair/Passes.h"

#include <spirv/unified1/OpenCL.std.h>

namespace clc::backend {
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

void shortenGradients(Rewriter &rewriter, Instruction sample) {
  for (Operand &gradient : std::span(sample.operands).subspan(3, 2)) {
    const Instruction &type = rewriter.index.typeOf(gradient.word);
    if (type.opcode != OpTypeVector || type.operand(1) != 4)
      return;
    Id shorter = rewriter.global({OpTypeVector, 0, 0, {type.operands[0], literal(3)}});
    gradient.word = rewriter.emit(
        {OpVectorShuffle, shorter, 0, {gradient, gradient, literal(0), literal(1), literal(2)}});
  }
  rewriter.emit(std::move(sample));
}

void dropLevelIfMultisampled(Rewriter &rewriter, const Instruction &query) {
  constexpr std::size_t multisampled = 4;
  if (rewriter.index.typeOf(query.operand(0)).operand(multisampled))
    rewriter.emit({OpImageQuerySize, query.type, query.result, {query.operands[0]}});
}

} // namespace

void repairImageGradients(Module &module) {
  rewriteEach(
      module,
      [](const Instruction &instruction) {
        return instruction.opcode == OpImageSampleExplicitLod &&
               (instruction.operand(2) & static_cast<Word>(spv::ImageOperandsMask::Grad));
      },
      shortenGradients);
}

void repairImageQueries(Module &module) {
  rewriteEach(
      module,
      [](const Instruction &instruction) { return instruction.opcode == OpImageQuerySizeLod; },
      dropLevelIfMultisampled);
}

void repairPrintfFormats(Module &module) {
  rewriteEach(
      module,
      [](const Instruction &instruction) {
        return instruction.opcode == OpExtInst && instruction.operand(1) == OpenCLLIB::Printf;
      },
      castFormat);
}

} // namespace clc::backend
