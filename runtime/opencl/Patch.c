#include "Patch.h"

#include <string.h>

// From SPIR-V's specification. An application's build should not need its headers for these.
enum { SpirvMagic = 0x07230203, HeaderWords = 5, OpString = 7, OpExtension = 10 };
enum { DecorationSpecId = 1, DecorationNoSignedWrap = 4469, DecorationNoUnsignedWrap = 4470 };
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

static bool isModule(const uint32_t *words, size_t count) {
  return count >= HeaderWords && words[0] == SpirvMagic;
}

bool clc_set_default(uint32_t *words, size_t count, const Setting *setting) {
  if (!isModule(words, count))
    return true; // The driver is left to judge.
  bool isFound = false;
  const uint32_t *end = words + count;
  for (uint32_t *at = words + HeaderWords; isWhole(at, end); at += lengthOf(at))
    if (opcodeOf(at) == OpDecorate && lengthOf(at) == 4 && at[2] == DecorationSpecId &&
        at[3] == setting->id) {
      setConstant(at, end, at[1], bitsOf(setting));
      isFound = true;
    }
  return isFound;
}

const char *clc_next_string(const uint32_t *words, size_t count, const char *prefix,
                            size_t *position) {
  if (!isModule(words, count))
    return NULL;
  for (const uint32_t *at = words + HeaderWords + *position; isWhole(at, words + count);
       at += lengthOf(at)) {
    *position += lengthOf(at);
    if (opcodeOf(at) != OpString || lengthOf(at) < 3)
      continue;
    const char *text = (const char *)(at + 2);
    if (memchr(text, 0, (lengthOf(at) - 2) * sizeof *at) &&
        strncmp(text, prefix, strlen(prefix)) == 0)
      return text + strlen(prefix);
  }
  return NULL;
}

static bool isWrapExtension(const uint32_t *at) {
  static const char name[] = "SPV_KHR_no_integer_wrap_decoration";
  return opcodeOf(at) == OpExtension && (lengthOf(at) - 1) * sizeof *at >= sizeof name &&
         memcmp(at + 1, name, sizeof name) == 0;
}

static bool isWrapHint(const uint32_t *at) {
  return opcodeOf(at) == OpDecorate && lengthOf(at) == 3 &&
         (at[2] == DecorationNoSignedWrap || at[2] == DecorationNoUnsignedWrap);
}

bool clc_has_wrap_extension(const uint32_t *words, size_t count) {
  if (!isModule(words, count))
    return false;
  for (const uint32_t *at = words + HeaderWords; isWhole(at, words + count); at += lengthOf(at))
    if (isWrapExtension(at))
      return true;
  return false;
}

size_t clc_drop_wrap_hints(uint32_t *words, size_t count) {
  if (!isModule(words, count))
    return count;
  size_t kept = HeaderWords;
  for (const uint32_t *at = words + HeaderWords; isWhole(at, words + count);) {
    uint32_t length = lengthOf(at);
    if (!isWrapExtension(at) && !isWrapHint(at)) {
      memmove(words + kept, at, length * sizeof *at);
      kept += length;
    }
    at += length;
  }
  return kept;
}
