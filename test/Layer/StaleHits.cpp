// usage: stale-hits FIRST_SEED COUNT
// Generates a source, options and folders from each seed, and learns from Clang which files it
// reads. Then it edits each of those, and adds and removes others. Whenever Clang would see the
// change, the layer's name for the build must change too, unless the build has none.

#include "Support/Subprocess.h"
#include "layer/keys/Order.h"

#include <clang-c/Index.h>
#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <set>

namespace {

namespace fs = std::filesystem;
using namespace clc;
using namespace std::string_literals;
using Texts = std::vector<std::string>;

const Texts folders = {".", "inc", "inc/sub", "sub", "a b", "o'neil", "x\\y", "lib"};
const Texts files = {"a.h", "b.h", "c.h", "1.h", "cl_khr_fp64.h"};

/// One build, and the arguments that some driver would hand to Clang for it.
class Case {
public:
  explicit Case(unsigned seed) : random(seed) {
    for (unsigned i = 5 + below(12); i > 0; --i)
      disk[anyPath()] = text(below(3));
    order.source.text = text(1 + below(4));
    if (below(5) == 0) {
      order.step = layer::Step::Compile;
      order.headers.push_back({pick({"given.h", "lib/given.h", "inc/sub/given.h"}), text(2)});
      order.source.text += "#include \"" + order.headers[0].name + "\"\n";
    }
    if (below(8) == 0)
      searchPath = pick(folders) + pick({"", ":", ":inc"});
    chooseOptions();
  }

  unsigned below(unsigned limit) { return random() % limit; }
  std::string anyPath() { return pick(folders) + "/" + pick(files); }

  layer::Order order;
  Texts arguments = {"-x", "cl", "-cl-no-stdinc", "-w", "-ferror-limit=0", "-I."};
  std::string searchPath;
  std::map<std::string, std::string> disk;
  Texts asked; ///< What __has_include may ask for.

private:
  std::string pick(const Texts &choices) { return choices[below(choices.size())]; }
  /// The odd choices are mostly those that must be a miss.
  std::string mostly(const Texts &usual, const Texts &odd) { return pick(below(40) ? usual : odd); }

  std::string blank() {
    return mostly({"", "", "", " ", "\t", "/**/", " /* \n */ ", "\\\n", "\f", "\0"s, "/*/ */"},
                  {"\xc2\xa0", "\\u00a0", "\xe2\x80\x83", "\v", "\\ \r\n"});
  }

  std::string name() {
    std::string folder = mostly({"", "", "", "", "sub/", "../", "./", "inc/", "../inc/", "sub//"},
                                {"a b/", "o'neil/", "x\\y/", "sub/../", "link/", "link/../"});
    return folder + mostly({"a.h", "b.h", "c.h"}, files);
  }

  std::string literal() { return below(2) ? '"' + name() + '"' : '<' + name() + '>'; }

  std::string operand() {
    return below(4) ? literal()
                    : mostly({"H", "G", "SAME(" + literal() + ")", "TEXT(" + name() + ")",
                              "TEXT(DIR/a.h)", "QUOTE( b.h )", "SECOND(x, H)", "TEXT(STEM.h)"},
                             {"JOIN(H,)", "__FILE__", "TEXT(cl_khr_fp64.h)", "SAME(SAME)(H)",
                              "TEXT(SAME(a).h)", "TEXT(__STDC__.h)", "ANY(H)", "OPEN a.h>"});
  }

  std::string directive(std::string word, const std::string &rest) {
    if (below(8) == 0)
      word.insert(below(word.size()), mostly({"\\\n", "\\\r\n", "\\ \n", "\\\r"}, {"?\?/\n"}));
    return blank() + mostly({"#", "#", "#", "%:"}, {"?\?=", "%\\\n:"}) + blank() + word + " " +
           blank() + rest + pick({"", "", " // it's", " /* \" */"}) +
           pick({"\n", "\n", "\r\n", "\r"});
  }

  std::string include() {
    return directive(pick({"include", "include", "import", "include_next"}), operand());
  }

  std::string condition() {
    std::string header = literal();
    if (std::string name = header.substr(1, header.size() - 2); name.find('/') == name.npos)
      asked.push_back(name);
    return mostly({"0", "1", "defined(H)", "defined cl_khr_fp64", "__has_include(" + header + ")",
                   "!__has_include_next (" + header + ")"},
                  {"HAS(" + header + ")", "JOIN(__has_, include)(<a.h>)", "__has_include(H)",
                   "SAME(__has_include)(\"b.h\")"});
  }

  std::string line() {
    switch (below(8)) {
    case 0:
      return directive("define", pick({"H " + literal(), "G H", "G " + operand(), "DIR inc",
                                       "DIR sub", "STEM a", "STEM b"}));
    case 1:
      return directive("if", condition()) + include() + directive("else", "") + include() +
             "#endif\n";
    case 2: // What could mislead a lexer about the lines after it.
      return mostly({"constant char *s = \"/*\";\n", "// /*\n", "#if 0\nit's /*'\n#endif\n",
                     "/*\n#include \"c.h\"\n*/", "#undef H\n", "#warning don't /*\n",
                     "#if 0\n#include <x/*y.h>\n#endif\n", "char q = '\"'; // \"/*\n", "// \\\n"},
                    {"#define HAS(x) __has_include(x)\n", "R\"(\" /*)\";\n",
                     "#define ANY(...) __VA_ARGS__\n"});
    default:
      return include();
    }
  }

  /// It has a guard, so that a cycle ends soon.
  std::string text(unsigned lines) {
    std::string guard = "SEEN" + std::to_string(++texts), body;
    for (; lines > 0; --lines)
      body += line();
    return pick({"", "\xef\xbb\xbf"}) + "#ifndef " + guard + "\n#define " + guard + "\n" + body +
           "\n#endif\n";
  }

  /// In one of the ways in which drivers take a word.
  static std::string spell(const std::string &word, unsigned driver) {
    if (word.find_first_of(driver == 0 ? " " : " \"'\\") == word.npos)
      return word;
    if (driver == 0) // It knows only double quotes around blanks.
      return '"' + word + '"';
    if (driver == 1 && word.find('\'') == word.npos)
      return "'" + word + "'";
    std::string escaped;
    for (char c : word)
      escaped +=
          c == '"' || c == '\\' || (driver < 3 && (c == ' ' || c == '\'')) ? "\\"s + c : ""s + c;
    return driver < 3 ? escaped : '"' + escaped + '"';
  }

  void chooseOptions() {
    Texts words = {"-DSAME(x)=x",
                   "-DQUOTE(x)=#x",
                   "-DTEXT(x)=QUOTE(x)",
                   "-DSECOND(a,b)=b",
                   "-DJOIN(a,b)=a##b",
                   "-DOPEN=<",
                   pick({"-cl-std=CL1.2", "-cl-std=CL3.0", "-cl-std=CLC++"})};
    for (unsigned i = below(5); i > 0; --i) {
      std::string option = mostly({"-I", "-I", "-I", "-D"}, {"-isystem", "-iquote", "-include"});
      std::string value = option == "-D" ? pick({"H=\"a.h\"", "H=<b.h>", "DIR=inc", "STEM=c"})
                          : option == "-include" ? anyPath()
                                                 : pick(folders) + pick({"", "", "/", "/."});
      if (below(2))
        words.insert(words.end(), {option, value});
      else
        words.push_back(option + value);
    }
    unsigned driver = below(4);
    for (const std::string &word : words)
      order.options += spell(word, driver) + pick({" ", " ", "  ", "\t", "\n"});
    arguments.insert(arguments.end(), words.begin(), words.end());
  }

  std::mt19937 random;
  unsigned texts = 0;
};

/// The files that Clang enters, in order. It goes on after errors.
std::optional<Texts> askClang(CXIndex index, const Case &build) {
  std::vector<CXUnsavedFile> given = {
      {"source.cl", build.order.source.text.data(), build.order.source.text.size()}};
  for (const layer::Header &header : build.order.headers)
    given.push_back({header.name.c_str(), header.text.data(), header.text.size()});
  CXTranslationUnit unit = clang_parseTranslationUnit(
      index, "source.cl", argumentPointers(build.arguments).data(), build.arguments.size(),
      given.data(), given.size(), CXTranslationUnit_KeepGoing);
  if (!unit)
    return std::nullopt;
  Texts paths;
  auto visit = [](CXFile file, CXSourceLocation *, unsigned, CXClientData list) {
    CXString name = clang_getFileName(file);
    static_cast<Texts *>(list)->emplace_back(clang_getCString(name));
    clang_disposeString(name);
  };
  clang_getInclusions(unit, visit, &paths);
  clang_disposeTranslationUnit(unit);
  return paths;
}

struct Tally {
  unsigned named = 0, changes = 0, stale = 0;
};

void check(CXIndex index, unsigned seed, Tally &tally) {
  Case build(seed);
  setenv("CPATH", build.searchPath.c_str(), /*overwrite=*/1);
  for (const auto &[path, text] : build.disk)
    std::ofstream(path) << text;
  Result<std::string> name = layer::nameOf(build.order);
  std::optional<Texts> read = name ? askClang(index, build) : std::nullopt;
  tally.named += read ? 1 : 0;
  auto isSameName = [&] {
    Result<std::string> now = layer::nameOf(build.order);
    ++tally.changes;
    return now && *now == *name;
  };
  auto complain = [&](const std::string &change) {
    ++tally.stale;
    fmt::print("seed {}: a stale hit after {}\n", seed, change);
  };

  Texts paths = read.value_or(Texts());
  for (const std::string &path : std::set(paths.begin(), paths.end())) {
    if (!fs::exists(path)) // It is given in memory.
      continue;
    std::uintmax_t size = fs::file_size(path);
    std::ofstream(path, std::ios::app) << "int edited;";
    if (isSameName())
      complain("an edit of " + path);
    fs::resize_file(path, size);
  }
  // A file can shadow another, or answer __has_include, without ever having been read.
  std::set<std::string> others(build.asked.begin(), build.asked.end());
  others.insert({build.anyPath(), build.anyPath()});
  for (const std::string &path : read ? others : std::set<std::string>()) {
    bool existed = fs::exists(path);
    if (existed)
      fs::rename(path, "aside");
    else
      std::ofstream(path) << "";
    if (isSameName() && askClang(index, build) != read)
      complain((existed ? "removing " : "adding ") + path);
    if (existed)
      fs::rename("aside", path);
    else
      fs::remove(path);
  }
  for (const auto &[path, text] : build.disk)
    fs::remove(path);
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  unsigned first = std::stoul(argv[1]), count = std::stoul(argv[2]);
  TemporaryFolder scratch;
  for (const std::string &folder : folders)
    fs::create_directories(fs::path(scratch.path()) / "up/up/work" / folder);
  fs::current_path(scratch.path() + "/up/up/work");
  fs::create_directory_symlink("inc/sub", "link");
  setenv("LIBCLANG_NOTHREADS", "1", /*overwrite=*/1);
  CXIndex index = clang_createIndex(0, 0);
  Tally tally;
  for (unsigned seed = first; seed < first + count; ++seed)
    check(index, seed, tally);
  clang_disposeIndex(index);
  fmt::print("{} builds, {} with a name, {} changes, {} stale\n", count, tally.named, tally.changes,
             tally.stale);
  // A layer that never names a build would have no stale hit either.
  return tally.stale > 0 || tally.named < count / 3;
}
