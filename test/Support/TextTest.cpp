#include "Support/Text.h"
#include "Support/Arguments.h"

#include <gtest/gtest.h>

namespace clc {
namespace {

using namespace std::string_literals;

TEST(Text, DecodesCharactersBeyondSixteenBits) {
  EXPECT_EQ(*decodeText("a", "\xff\xfe\x3d\xd8\x00\xde\xac\x20"s), "\U0001F600\u20ac");
}

TEST(Text, KeepsShortTextsWhole) {
  EXPECT_EQ(*decodeText("a", ""), "");
  EXPECT_EQ(*decodeText("a", "\xff\xfe"), "");
  EXPECT_EQ(*decodeText("a", "x\0\0\0"s), "x");
}

TEST(Text, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("é€\U0001F600"), "é€\U0001F600");
  EXPECT_EQ(printable("\033[2J\n"), "\\x1b[2J\\x0a");
  EXPECT_EQ(printable("\xc2\x9b \xc0\xaf \xe2\x82"), "\\xc2\\x9b \\xc0\\xaf \\xe2\\x82");
  EXPECT_EQ(formatDiagnostic(inputError("a\033", "one\ntwo\a")), "a\\x1b: error: one\ntwo\\x07\n");
}

TEST(Text, SplitsArgumentsAsBothShellsAndWindowsUsersQuoteThem) {
  EXPECT_EQ(*splitArguments(" a\t\"b c\"d '' \r\n"), (Arguments{"a", "b cd", ""}));
  EXPECT_EQ(*splitArguments(R"(-I sub\new "C:\my dir\x" a\ b \"q\" '\"')"),
            (Arguments{"-I", R"(sub\new)", R"(C:\my dir\x)", "a b", "\"q\"", R"(\")"}));
  EXPECT_EQ(*splitArguments("a \\\n b \\\r\n inc\\\nc"), (Arguments{"a", "b", "inc\\", "c"}));
  EXPECT_FALSE(splitArguments("'open"));
}

} // namespace
} // namespace clc
