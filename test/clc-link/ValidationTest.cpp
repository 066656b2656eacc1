// The linker validates the very bytes that it returns, however many functions the module has.

#include "SPIRV/Link/Linker.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>

namespace {

std::string lastValidated;

std::string bytesOf(const std::uint32_t *words, std::size_t count) {
  return {reinterpret_cast<const char *>(words), count * sizeof *words};
}

/// A kernel that calls the first of `length` functions, each of which calls the next.
std::string chainOfCalls(int length) {
  std::string text = R"(
    OpCapability Addresses
    OpCapability Kernel
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %f0 "start"
    %void = OpTypeVoid
    %type = OpTypeFunction %void
  )";
  for (int i = 0; i <= length; ++i) {
    text += fmt::format("%f{0} = OpFunction %void None %type\n%entry{0} = OpLabel\n", i);
    if (i < length)
      text += fmt::format("%call{} = OpFunctionCall %void %f{}\n", i, i + 1);
    text += "OpReturn\nOpFunctionEnd\n";
  }
  std::vector<std::uint32_t> words;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_0).Assemble(text, &words));
  return bytesOf(words.data(), words.size());
}

TEST(Validation, SeesTheOutputAtEverySize) {
  for (int length : {1, 300}) {
    std::string input = chainOfCalls(length);
    clc::spirv::InputFile files[] = {{"chain.spv", input}};
    auto linked = clc::spirv::link(files, {}, {});
    ASSERT_TRUE(linked);
    ASSERT_TRUE(linked->bytes != input)
        << "the check of the input would pass for that of the output";
    EXPECT_TRUE(linked->bytes == lastValidated) << length << " functions";
  }
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

decltype(spvValidateWithOptions) __real_spvValidateWithOptions;

spv_result_t __wrap_spvValidateWithOptions(spv_const_context context,
                                           spv_const_validator_options options,
                                           spv_const_binary binary, spv_diagnostic *diagnostic) {
  lastValidated = bytesOf(binary->code, binary->wordCount);
  return __real_spvValidateWithOptions(context, options, binary, diagnostic);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
