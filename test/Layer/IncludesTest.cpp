#include "Layer/Includes.h"
#include "Support/File.h"
#include "Support/Subprocess.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace clc::layer {
namespace {

class Includes : public testing::Test {
protected:
  void put(const std::string &name, std::string_view text = "") const {
    std::filesystem::path path = folder.path() + "/" + name;
    std::filesystem::create_directories(path.parent_path());
    ASSERT_TRUE(writeFile(path, text));
  }

  /// The names within reach, or "unknown". An @ in the options stands for the folder.
  std::string reach(std::string_view source, std::string options = "-I@") const {
    for (std::size_t at; (at = options.find('@')) != options.npos;)
      options.replace(at, 1, folder.path());
    auto files = filesWithinReach({&source, 1}, options);
    if (!files)
      return "unknown";
    std::string names;
    for (const auto &[path, text] : *files)
      names += path.substr(folder.path().size() + 1) + ";";
    return names;
  }

private:
  TemporaryFolder folder;
};

TEST_F(Includes, FollowsEveryBranchAndEveryFolder) {
  put("first/a.h", "#include \"deep/b.h\"");
  put("first/deep/b.h", "#include <c.h>\n#include \"../a.h\"");
  put("second/a.h");
  put("second/c.h");
  put("second/unused.h");
  EXPECT_EQ(reach("#if 0\n#include \"a.h\"\n#endif", "-I @/first -I@/second"),
            "first/a.h;first/deep/../a.h;first/deep/b.h;second/a.h;second/c.h;");
}

TEST_F(Includes, SeesThroughCommentsSplicesAndLineEnds) {
  put("a.h");
  for (const char *source :
       {"/* x */ # /* y\n */ inc\\\nlude \"a.h\"", "int x;\r#include<a.h>\r",
        "#if\\ \r\n 1\n#import <a.h>", "char *s = \"/*\";\n#include \"a.h\"\n// */",
        "#if 0\nit's\n#endif\n#include_next <a.h>", "\xef\xbb\xbf#include \"a.h\"",
        "#if __has_include(\"a.h\")\n#endif"})
    EXPECT_EQ(reach(source), "a.h;") << source;
  EXPECT_EQ(reach("// #include \"a.h\"\n/*\n#include \"a.h\"\n*/"), "");
  EXPECT_EQ(reach("", "-include @/a.h"), "a.h;");
  using namespace std::string_view_literals;
  EXPECT_EQ(reach("\0 // \0 /*\nint a # b;\n\t#include <a.h>"sv), "a.h;");
}

TEST_F(Includes, TriesEveryDefinitionOfAMacro) {
  put("a.h", "#define NEXT TEXT(PLACE/sub/c.h)");
  put("b.h");
  put("sub/c.h");
  EXPECT_EQ(reach("#ifdef X\n#define H \"a.h\"\n#else\n#define H <b.h>\n#endif\n#include H"),
            "a.h;b.h;");
  EXPECT_EQ(reach("#include TEXT(PLACE/a.h)\n#include NEXT",
                  "-D PLACE=@ -D QUOTE(x)=#x -DTEXT(x)=QUOTE(x)"),
            "a.h;sub/c.h;");
  EXPECT_EQ(reach("#include H", "-I@ -DH=\"b.h\""), "b.h;");
}

TEST_F(Includes, SaysWhatItCannotKnow) {
  for (const char *source : {"#define J(a, b) a##b\n#include J(x, y)", "#define A A x\n#include A",
                             "constant char t[] = __TIME__;", "%:include \"a.h\""})
    EXPECT_EQ(reach(source), "unknown") << source;
  EXPECT_EQ(reach("", "-iwithprefix x"), "unknown");
  EXPECT_EQ(reach("", "-DWHEN=__DATE__"), "unknown");
}

} // namespace
} // namespace clc::layer
