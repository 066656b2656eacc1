#include "runtime/vulkan/Printf.h"

#include <gtest/gtest.h>

#include <bit>

namespace clc::test {
namespace {

using Words = std::vector<uint32_t>;

/// The buffer holds `words`, of which id 0 is the format and id 1 a string.
std::pair<std::string, clc_status> printBuffer(const char *format, Words sizes,
                                               const Words &words) {
  PrintFormat formats[] = {{0, format, sizes.data(), static_cast<uint32_t>(sizes.size())},
                           {1, "text"}};
  Module module = {
      .printSize = static_cast<uint32_t>(4 * words.size()), .formats = formats, .formatCount = 2};
  std::string text;
  auto add = [](const char *line, size_t size, void *all) {
    static_cast<std::string *>(all)->append(line, size);
  };
  clc_status status = clc_vk_print_records(
      &module, reinterpret_cast<const unsigned char *>(words.data()), add, &text, nullptr);
  return {text, status};
}

std::string print(const char *format, const std::vector<Words> &arguments) {
  Words sizes, words = {0, 0};
  for (const Words &argument : arguments) {
    sizes.push_back(4 * argument.size());
    words.insert(words.end(), argument.begin(), argument.end());
  }
  words[0] = words.size() - 1;
  auto [text, status] = printBuffer(format, sizes, words);
  EXPECT_EQ(status, CLC_OK);
  return text;
}

uint32_t bitsOf(float value) { return std::bit_cast<uint32_t>(value); }

TEST(Printf, Scalars) {
  EXPECT_EQ(print("%d %u %+05d %#x", {{~0U}, {~0U}, {7}, {255}}), "-1 4294967295 +0007 0xff");
  EXPECT_EQ(print("%hhd %hu %ld %lx", {{0x1ff}, {~0U}, {~1U, ~0U}, {1, 2}}),
            "-1 65535 -2 200000001");
  EXPECT_EQ(print("%.2f %g", {{bitsOf(1.5)}, {0, 0xc0040000}}), "1.50 -2.5");
  EXPECT_EQ(print("%c|%-6s|%.2s|%p|100%%", {{'x'}, {1}, {1}, {16, 1}}),
            "x|text  |te|0x100000010|100%");
}

TEST(Printf, Vectors) {
  EXPECT_EQ(print("%v2hhd %v3hx", {{0x02ff}, {0x000b000a, 0x000c}}), "-1,2 a,b,c");
  EXPECT_EQ(print("%.1v3hlf", {{bitsOf(1), bitsOf(2), bitsOf(3), 0}}), "1.0,2.0,3.0");
  EXPECT_EQ(print("%v4hg", {{0xc0003c00, 0x7c000001}}), "1,-2,5.96046e-08,inf");
}

TEST(Printf, AMalformedConversionStays) {
  EXPECT_EQ(print("%n %v99d %*d %d %d %", {{5}}), "%n %v99d %*d 5 %d %");
}

TEST(Printf, StopsAtARecordThatIsCutShortOrUnknown) {
  using Outcome = std::pair<std::string, clc_status>;
  EXPECT_EQ(printBuffer("%d;", {4}, {6, 0, 1, 0}), Outcome("1;", CLC_TOO_LARGE));
  EXPECT_EQ(printBuffer("%d;", {4}, {4, 0, 1, 9, 2}), Outcome("1;", CLC_DAMAGED));
}

} // namespace
} // namespace clc::test
