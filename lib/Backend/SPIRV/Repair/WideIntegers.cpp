// The new type is a struct that holds a ulong2: it has the same
// size and alignment, and unlike the vector itself it can't clash with a type that is there.

#include "Backend/SPIRV/Repair/Passes.h"

#include <algorithm>
#include <utility>

namespace clc::backend {
namespace {

using enum spv::Op;

void replaceGlobals(Module &module, Id wide) {
  Instructions globals;
  Id half = hoistType(module, globals, {OpTypeInt, 0, 0, {literal(64), literal(0)}});
  Id pair = hoistType(module, globals, {OpTypeVector, 0, 0, {idOperand(half), literal(2)}});
  auto add = [&](spv::Op opcode, Id type, std::vector<Operand> operands) {
    return idOperand(
        globals.emplace_back(Instruction{opcode, type, module.newId(), std::move(operands)})
            .result);
  };
  for (Instruction &global : module.globals) {
    if (global.result == wide) {
      global = {OpTypeStruct, 0, wide, {idOperand(pair)}};
    } else if (global.opcode == OpConstant && global.type == wide) {
      const std::vector<Operand> &words = global.operands;
      Operand halves = add(OpConstantComposite, pair,
                           {add(OpConstant, half, {words[0], words[1]}),
                            add(OpConstant, half, {words[2], words[3]})});
      global = {OpConstantComposite, wide, global.result, {halves}};
    }
    globals.push_back(std::move(global));
  }
  module.globals = std::move(globals);
}

} // namespace

void replaceWideIntegers(Module &module) {
  std::erase_if(module.capabilities, [](const Instruction &capability) {
    return capability.operand<spv::Capability>(0) ==
           spv::Capability::ArbitraryPrecisionIntegersINTEL;
  });
  std::erase_if(module.extensions, [](const Instruction &extension) {
    return extension.string(0) == "SPV_INTEL_arbitrary_precision_integers";
  });
  auto type = std::ranges::find_if(module.globals, [](const Instruction &global) {
    return global.opcode == OpTypeInt && global.operand(0) == 128;
  });
  if (type == module.globals.end())
    return;

  Id wide = type->result;
  replaceGlobals(module, wide);
  rewriteEach(
      module, [](const Instruction &instruction) { return instruction.opcode == OpBitcast; },
      [&](Rewriter &rewriter, const Instruction &cast) {
        if (cast.type == wide)
          rewriter.emit({OpCompositeConstruct, wide, cast.result, cast.operands});
        else if (rewriter.index.definition(cast.operand(0)).type == wide)
          rewriter.emit(
              {OpCompositeExtract, cast.type, cast.result, {cast.operands[0], literal(0)}});
      });
}

} // namespace clc::backend
