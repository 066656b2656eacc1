// In a deep dominator tree, the validator still knows exactly where a value may be used.

#include "SPIRV/Binary.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace {

constexpr int length = 45;

/// Two chains of blocks, a and b, that branch off from the entry and meet at the end.
bool isValid(const std::string &definer, const std::string &user) {
  std::string text = R"(
    OpCapability Addresses
    OpCapability Kernel
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %start "start"
    %void = OpTypeVoid
    %bool = OpTypeBool
    %true = OpConstantTrue %bool
    %type = OpTypeFunction %void
    %start = OpFunction %void None %type
  )";
  auto addBlock = [&](const std::string &name, const std::string &terminator) {
    text += fmt::format("%{} = OpLabel\n{}{}{}\n", name,
                        name == definer ? "%value = OpLogicalNot %bool %true\n" : "",
                        name == user ? "%use = OpLogicalNot %bool %value\n" : "", terminator);
  };
  addBlock("entry", "OpBranchConditional %true %a0 %b0");
  for (char chain : {'a', 'b'})
    for (int i = 0; i < length; ++i)
      addBlock(fmt::format("{}{}", chain, i),
               i + 1 < length ? fmt::format("OpBranch %{}{}", chain, i + 1) : "OpBranch %end");
  addBlock("end", "OpReturn\nOpFunctionEnd");
  auto module = clc::spirv::assemble("chains", text, {1, 0});
  EXPECT_TRUE(module);
  return module && clc::spirv::validate("chains", *module);
}

TEST(Dominance, HoldsAlongAChain) {
  for (int user = 0; user < length; ++user) {
    std::string name = fmt::format("a{}", user);
    EXPECT_TRUE(isValid("entry", name)) << name;
    for (int definer = 0; definer <= user; ++definer)
      EXPECT_TRUE(isValid(fmt::format("a{}", definer), name)) << definer << " to " << name;
  }
}

TEST(Dominance, FailsAcrossChains) {
  for (int definer = 0; definer < length; ++definer) {
    std::string name = fmt::format("a{}", definer);
    for (const char *user : {"b0", "b15", "b16", "b17", "b31", "b44", "end"})
      EXPECT_FALSE(isValid(name, user)) << name << " to " << user;
  }
}

} // namespace
