// Values of constants that are written into a module.

#include "runtime/opencl/Patch.h"

#include <gtest/gtest.h>
#include <spirv/unified1/spirv.hpp>

#include <vector>

namespace {

using Words = std::vector<std::uint32_t>;

/// The constant 7 is a ulong that the module has twice, 8 a bool, and 9 a uchar.
Words moduleWith(std::uint32_t low, std::uint32_t high, spv::Op flag, std::uint32_t narrow) {
  Words words = {spv::MagicNumber, 0x10000, 0, 100, 0};
  auto add = [&](spv::Op opcode, const Words &operands) {
    words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16 | opcode);
    words.insert(words.end(), operands.begin(), operands.end());
  };
  add(spv::OpDecorate, {23, spv::DecorationAlignment, 8});
  for (auto [result, id] : {std::pair(20U, 7U), {21, 7}, {22, 8}, {23, 9}})
    add(spv::OpDecorate, {result, spv::DecorationSpecId, id});
  add(spv::OpSpecConstant, {1, 20, low, high});
  add(spv::OpSpecConstant, {1, 21, low, high});
  add(flag, {2, 22});
  add(spv::OpSpecConstant, {3, 23, narrow});
  return words;
}

const Words original = moduleWith(1, 2, spv::OpSpecConstantFalse, 3);

Words after(Words words, const Setting &setting) {
  clc_set_default(words.data(), words.size(), &setting);
  return words;
}

TEST(Defaults, OnlyThatConstantChanges) {
  EXPECT_EQ(after(original, {.id = 7, .size = 8, .value = {.u64 = 0x500000004}}),
            moduleWith(4, 5, spv::OpSpecConstantFalse, 3));
  EXPECT_EQ(after(original, {.id = 8, .size = 1, .value = {.u8 = 1}}),
            moduleWith(1, 2, spv::OpSpecConstantTrue, 3));
  EXPECT_EQ(after(original, {.id = 9, .size = 1, .value = {.u8 = 0xfe}}),
            moduleWith(1, 2, spv::OpSpecConstantFalse, 0xfe));
  EXPECT_EQ(after(original, {.id = 10, .size = 1, .value = {.u8 = 1}}), original);
}

TEST(Defaults, TruncatedModuleIsLeftAlone) {
  for (auto end = original.begin(); end != original.end(); ++end) {
    Words truncated(original.begin(), end);
    EXPECT_EQ(after(truncated, {.id = 9, .size = 1, .value = {.u8 = 1}}), truncated);
  }
}

} // namespace
