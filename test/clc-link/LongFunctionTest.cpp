// In a function so long that we judge dominance ourselves, the same modules are valid.

#include "SPIRV/Binary.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace {

constexpr int length = 600;

/// Chains of blocks a and b branch off from the entry and meet at the end. The last of a may go
/// back to a1, and with `isCrossed` b10 may jump to a20.
bool isValid(const std::string &definer, const std::string &user, bool isCrossed = false,
             const std::string &use = "OpLogicalNot %bool %value") {
  std::string text = R"(
    OpCapability Addresses
    OpCapability Kernel
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %start "start"
    %void = OpTypeVoid
    %bool = OpTypeBool
    %int = OpTypeInt 32 0
    %true = OpConstantTrue %bool
    %type = OpTypeFunction %void
    %start = OpFunction %void None %type
  )";
  auto addBlock = [&](const std::string &name, const std::string &terminator) {
    text += fmt::format("%{} = OpLabel\n{}{}{}\n", name,
                        name == definer ? "%value = OpLogicalNot %bool %true\n" : "",
                        name == user ? "%use = " + use + "\n" : "", terminator);
  };
  addBlock("entry", "OpBranchConditional %true %a0 %b0");
  for (char chain : {'a', 'b'})
    for (int i = 0; i < length; ++i) {
      std::string name = fmt::format("{}{}", chain, i);
      std::string next = i + 1 < length ? fmt::format("%{}{}", chain, i + 1) : "%end";
      std::string other = name == "a599" ? "%a1" : isCrossed && name == "b10" ? "%a20" : "";
      addBlock(name, other.empty() ? "OpBranch " + next
                                   : fmt::format("OpBranchConditional %true {} {}", next, other));
    }
  addBlock("end", "OpReturn\nOpFunctionEnd");
  auto module = clc::spirv::assemble("chains", text, {1, 0});
  EXPECT_TRUE(module);
  return module && clc::spirv::validate("chains", *module);
}

TEST(LongFunction, TakesAUseThatItsDefinitionDominates) {
  EXPECT_TRUE(isValid("entry", "end"));
  EXPECT_TRUE(isValid("a0", "a599"));
  EXPECT_TRUE(isValid("b7", "b8"));
  EXPECT_TRUE(isValid("a20", "a21", true));
  EXPECT_TRUE(isValid("a3", "end", false, "OpPhi %bool %value %a599 %true %b599"));
}

TEST(LongFunction, RefusesAnyOther) {
  for (const char *user : {"b0", "b599", "end"})
    EXPECT_FALSE(isValid("a5", user)) << user;
  EXPECT_FALSE(isValid("a19", "a20", true));
  EXPECT_FALSE(isValid("a0", "a1", true));
  EXPECT_FALSE(isValid("a3", "end", false, "OpPhi %bool %true %a599 %value %b599"));
}

TEST(LongFunction, StillChecksTheTypeOfADistantValue) {
  EXPECT_FALSE(isValid("entry", "end", false, "OpNot %int %value"));
}

} // namespace
