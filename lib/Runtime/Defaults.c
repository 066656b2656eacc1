#include "Defaults.h"

// From SPIR-V's specification. An application's build should not need its headers for these.
enum { SpirvMagic = 0x07230203, HeaderWords = 5, DecorationSpecId = 1 };
enum { OpSpecConstantTrue = 48, OpSpecConstantFalse = 49, OpSpecConstant = 50, OpDecorate = 71 };

static uint32_t opcodeOf(const uint32_t *instruction) { return *instruction & 0xffff; }

static uint32_t lengthOf(const uint32_t *instruction) { return *instruction >> 16; }

static bool isWhole(const uint32_t *instruction, const uint32_t *end) {
  return instruction < end && lengthOf(instruction) > 0 &&
         lengthOf(instruction) <= (size_t)(end - instruction);
}

static void setConstant(uint32_t *at, const uint32_t *end, uint32_t result, uint64_t bits) {
  for (; isWhole(at, end); at += lengthOf(at)) {
    uint32_t opcode = opcodeOf(at), length = lengthOf(at);
    if (opcode < OpSpecConstantTrue || opcode > OpSpecConstant || length < 3 || at[2] != result)
      continue;
    if (opcode != OpSpecConstant)
      *at = length << 16 | (bits ? OpSpecConstantTrue : OpSpecConstantFalse);
    for (uint32_t i = 3; i < length; ++i, bits >>= 32)
      at[i] = (uint32_t)bits;
    return;
  }
}

void clc_set_default(uint32_t *words, size_t count, const Setting *setting) {
  if (count < HeaderWords || words[0] != SpirvMagic)
    return;
  const uint32_t *end = words + count;
  for (uint32_t *at = words + HeaderWords; isWhole(at, end); at += lengthOf(at))
    if (opcodeOf(at) == OpDecorate && lengthOf(at) == 4 && at[2] == DecorationSpecId &&
        at[3] == setting->id)
      setConstant(at, end, at[1], bitsOf(setting));
}
