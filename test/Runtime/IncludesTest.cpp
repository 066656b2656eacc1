// Which files a key covers. test/Layer/StaleHits.cpp holds the same search against Clang.

#include "runtime/opencl/Includes.h"
#include "Support/Subprocess.h"

#include <gtest/gtest.h>

#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace clc {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

class Includes : public testing::Test {
protected:
  void SetUp() override { fs::current_path(folder.path()); }
  void TearDown() override { fs::current_path(before); }

  void put(const std::string &name, const std::string &text = "") {
    fs::create_directories(fs::absolute(name).parent_path());
    std::ofstream(name) << (files[name] = text);
  }

  std::string key(std::string_view text, const char *options, const char *name = "") {
    SourceText source = {name, text.data(), text.size()};
    ::Digest digest = {};
    return clc_digest_includes(&source, 1, options, &digest, &reason)
               ? clc_spell_digest(digest).digits
               : "unknown";
  }

  /// The files whose edit changes the key, or "unknown".
  std::string reach(std::string_view text, const char *options = "", const char *name = "") {
    std::string first = key(text, options, name), names;
    for (const auto &[path, contents] : files) {
      std::ofstream(path) << contents << "\nint edited;";
      names += key(text, options, name) == first ? "" : path + ";";
      std::ofstream(path) << contents;
    }
    return first == "unknown" ? first : names;
  }

  clc_error reason = {""};

private:
  fs::path before = fs::current_path();
  TemporaryFolder folder;
  std::map<std::string, std::string> files;
};

TEST_F(Includes, FollowEveryBranchAndEveryFolder) {
  put("first/a.h", "#include \"deep/b.h\"");
  put("first/deep/b.h", "#include <c.h>\n#include \"../a.h\"");
  put("second/a.h");
  put("second/c.h");
  put("second/unused.h");
  EXPECT_EQ(reach("#if 0\n#include \"a.h\"\n#endif", "-I first -Isecond"),
            "first/a.h;first/deep/b.h;second/a.h;second/c.h;");
}

TEST_F(Includes, SeeThroughCommentsSplicesAndLineEnds) {
  put("a.h");
  for (std::string_view source :
       {"/* x */ # /* y\n */ inc\\\nlude \"a.h\""sv, "int x;\r#include<a.h>\r"sv,
        "#if\\ \r\n 1\n#import <a.h>"sv, "char *s = \"/*\";\n#include \"a.h\"\n// */"sv,
        "#if 0\nit's\n#endif\n#include_next <a.h>"sv, "\xef\xbb\xbf#include \"a.h\""sv,
        "#if __has_include(\"a.h\")\n#endif"sv, "%:include \"a.h\""sv, "\0#\0include\0<a.h>"sv,
        "\xc2\xa0#include <a.h>"sv, "R\"(\" /*)\"\n#include <a.h>"sv, "// \\ \n#include <a.h>"sv})
    EXPECT_EQ(reach(source), "a.h;") << source;
  EXPECT_EQ(reach("// #include \"a.h\"\n#define Q(include) #include\n#include UNSET"), "");
}

TEST_F(Includes, CoverEveryReadingOfTheOptions) {
  for (const char *folder : {"o'neil/b", "a b", "\"a", "a\\"})
    put(std::string(folder) + "/h.h");
  EXPECT_EQ(reach("#include <h.h>", "-I o'neil/a -I o'neil/b"), "o'neil/b/h.h;");
  EXPECT_EQ(reach("#include <h.h>", "-I \"a b\""), "\"a/h.h;a b/h.h;");
  EXPECT_EQ(reach("#include <h.h>", "-I a\\ b"), "a b/h.h;a\\/h.h;");
}

TEST_F(Includes, LookBesideAGivenHeaderAndInTheEnvironmentsFolders) {
  put("lib/h.h");
  put("up.h");
  EXPECT_EQ(reach("#include \"h.h\"", "", "lib/x.h"), "lib/h.h;");
  EXPECT_EQ(reach("#include \"../up.h\"", "", "absent/x.h"), "up.h;");
  for (auto [name, value] : {std::pair("CPATH", "x:lib"), {"POCL_EXTRA_BUILD_FLAGS", "-I lib"}}) {
    setenv(name, value, /*overwrite=*/1);
    EXPECT_EQ(reach("#include <h.h>"), "lib/h.h;") << name;
    unsetenv(name);
  }
}

TEST_F(Includes, TryEveryDefinitionOfAMacro) {
  put("inc/a.h", "#define NEXT TEXT(PLACE/sub/c.h)");
  put("b.h");
  put("inc/sub/c.h");
  EXPECT_EQ(reach("#ifdef X\n#define H \"inc/a.h\"\n#else\n#define H <b.h>\n#endif\n#include H"),
            "b.h;inc/a.h;");
  EXPECT_EQ(reach("#include TEXT(PLACE/a.h)\n#include NEXT",
                  "-D PLACE=inc -D QUOTE(x)=#x -DTEXT(x)=QUOTE(x)"),
            "inc/a.h;inc/sub/c.h;");
  EXPECT_EQ(reach("#include H", "-DH=\\\"b.h\\\""), "b.h;");
}

TEST_F(Includes, NoticeWhetherTwoNamesAreOneFile) {
  put("a.h", "#pragma once");
  put("b.h", "#pragma once");
  std::string apart = key("#include <a.h>\n#include <b.h>", "");
  fs::remove("b.h");
  fs::create_symlink("a.h", "b.h");
  EXPECT_NE(key("#include <a.h>\n#include <b.h>", ""), apart);
}

TEST_F(Includes, SayWhatTheyCannotKnow) {
  put("cl_khr_fp64.h");
  put("map");
  mkfifo("pipe.h", S_IRWXU);
  for (const char *source :
       {"#define J(a, b) a##b\n#include J(x, y)", "#define A A x\n#include A",
        "char t[] = __TIME__;", "JOIN(__DA, TE__)", "?\?=include <a.h>", "\\u00a0#include <a.h>",
        "#embed \"a.h\"", "#define HAS(x) __has_include(x)", "#if CALL(__has_include, <a.h>)",
        "#include __FILE__", "#define H <cl_khr_fp64.h>\n#include H",
        "#define H <absent.h>\n#include H", "#include <pipe.h>", "asm(\".incbin \\\"a.h\\\"\");",
        "#pragma GCC dependency \"a.h\""})
    EXPECT_EQ(reach(source), "unknown") << source;
  for (const char *options : {"-iwithprefix x", "-DWHEN=__DATE__", "-I map", "-Wp,-Ix", "@file",
                              "-include a.h", "-D\"A -Xclang\"", "other.cl", "-s src/k.cl"})
    EXPECT_EQ(reach("", options), "unknown") << options;
  EXPECT_STREQ(reason.message, "the option '-s' is not understood");
}

} // namespace
} // namespace clc
