#include "Layer/Includes.h"

#include "Layer/Macros.h"
#include "Support/Arguments.h"
#include "Support/File.h"
#include "Support/Text.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

namespace clc::layer {
namespace {

namespace fs = std::filesystem;

/// Drivers take further options from these.
constexpr const char *optionVariables[] = {"AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND",
                                           "POCL_EXTRA_BUILD_FLAGS"};

/// Trigraphs and the digraph of #, and the clock.
constexpr std::string_view unforeseeable[] = {"?\?=", "?\?/", "%:", "__DATE__", "__TIME"};

std::string withoutSplices(std::string_view text) {
  std::string joined;
  joined.reserve(text.size());
  for (std::size_t at; (at = text.find('\\')) != text.npos;) {
    std::size_t end = std::min(text.find_first_not_of(" \t\r", at + 1), text.size() - 1);
    bool isSplice = text[end] == '\n';
    joined += text.substr(0, isSplice ? at : at + 1);
    text.remove_prefix(isSplice ? end + 1 : at + 1);
  }
  joined += text;
  return joined;
}

// A hit waits for the following to go through megabytes of headers. They leave the searching to the
// C library, which is several times as fast as the members of string_view.

std::size_t lineLength(std::string_view text) {
  text = text.substr(0, text.find('\n'));
  return std::min(text.find('\r'), text.size());
}

bool contains(std::string_view text, std::string_view part) {
  return memmem(text.data(), text.size(), part.data(), part.size());
}

std::string withoutComments(const std::string &whole) {
  std::string code;
  code.reserve(whole.size());
  std::string_view text = whole;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the view ends with the string.
  for (std::size_t at; (at = std::strcspn(text.data(), "/\"'")) < text.size();) {
    code += text.substr(0, at);
    text.remove_prefix(at);
    bool isComment = text.starts_with("//") || text.starts_with("/*");
    std::size_t length = !isComment       ? tokenLength(text)
                         : text[1] == '/' ? lineLength(text)
                                          : std::min(text.find("*/", 2), text.size()) + 2;
    code += isComment ? " " : text.substr(0, length);
    text.remove_prefix(std::min(length, text.size()));
  }
  code += text;
  return code;
}

class Search {
public:
  void readOptions(std::string_view text) {
    Result<Arguments> words = splitArguments(text);
    isKnown &= bool(words);
    for (std::size_t i = 0; words && i < words->size(); ++i) {
      std::string_view word = (*words)[i];
      auto valueOf = [&](std::string_view option) {
        std::string_view joined = word.substr(option.size());
        return joined.empty() && i + 1 < words->size() ? (*words)[++i] : std::string(joined);
      };
      auto startsWord = [&](std::string_view option) { return word.starts_with(option); };
      constexpr std::string_view searched[] = {"-I", "-idirafter", "-iquote", "-isystem"};
      constexpr std::string_view forced[] = {"-imacros", "-include"};
      if (const auto *option = std::ranges::find_if(searched, startsWord);
          option != std::end(searched))
        folders.emplace_back(valueOf(*option));
      else if (option = std::ranges::find_if(forced, startsWord); option != std::end(forced))
        directives.push_back({'"' + valueOf(*option) + '"', "."});
      else if (startsWord("-D"))
        defineByOption(valueOf("-D"));
      else if (std::ranges::any_of(std::array{"@", "-X", "-Wp,", "-i", "--include"}, startsWord))
        isKnown = false;
    }
  }

  void scan(std::string_view text, const fs::path &folder) {
    if (text.starts_with("\xef\xbb\xbf"))
      text.remove_prefix(3);
    std::string code = withoutComments(withoutSplices(text));
    for (std::string_view mark : unforeseeable)
      isKnown &= !contains(code, mark);
    std::string_view rest = code;
    for (std::size_t at; (at = rest.find('#')) != rest.npos;) {
      rest.remove_prefix(rest.find_last_of("\r\n", at) + 1);
      std::size_t length = lineLength(rest);
      if (std::string_view line = trim(rest.substr(0, length)); line.starts_with('#'))
        readDirective(trim(line.substr(1)), folder);
      rest.remove_prefix(std::min(length + 1, rest.size()));
    }
  }

  /// A header can define a macro that an earlier directive uses, so this goes on until none is new.
  std::optional<std::map<std::string, std::string>> finish() {
    for (std::size_t before = -1; isKnown && std::exchange(before, files.size()) != files.size();)
      for (std::size_t i = 0; i < directives.size() && isKnown; ++i)
        follow(directives[i]);
    return isKnown ? std::optional(std::move(files)) : std::nullopt;
  }

private:
  struct Directive {
    std::string operand;
    fs::path folder;
  };

  void defineByOption(std::string definition) {
    for (std::string_view mark : unforeseeable)
      isKnown &= !contains(definition, mark);
    std::size_t equals = definition.find('=');
    if (equals == definition.npos)
      return macros.define(definition + " 1");
    // Drivers differ in whether they take the quotes off.
    macros.define(definition.substr(0, equals) + " \"" + definition.substr(equals + 1) + '"');
    macros.define(definition.replace(equals, 1, " "));
  }

  void readDirective(std::string_view line, const fs::path &folder) {
    std::string_view name = line.substr(0, tokenLength(line));
    line.remove_prefix(name.size());
    if (name == "define")
      macros.define(line);
    else if (name.starts_with("include") || name == "import" || name == "embed")
      directives.push_back({std::string(line), folder});
    for (std::size_t at; (at = line.find("__has_include")) != line.npos;) {
      line.remove_prefix(std::min(line.find('(', at), line.size() - 1) + 1);
      directives.push_back({std::string(line), folder});
    }
  }

  /// Takes a copy, as the list grows meanwhile.
  void follow(Directive directive) { // NOLINT(performance-unnecessary-value-param)
    auto names = macros.headerNames(directive.operand);
    isKnown &= names.has_value();
    for (const std::string &name : names.value_or(std::set<std::string>())) {
      visit(directive.folder / name);
      for (const fs::path &folder : folders)
        visit(folder / name);
    }
  }

  void visit(const fs::path &path) {
    std::error_code error;
    if (!tried.insert(path).second || !fs::is_regular_file(path, error))
      return;
    Result<std::string> text = readFile(path, limits::sourceSize);
    isKnown &= bool(text);
    if (!text)
      return;
    const std::string &kept = files[path] = std::move(*text);
    // Paths through "." and ".." could otherwise lead to one file in ever new ways.
    if (scanned.insert(fs::canonical(path.parent_path(), error) / path.filename()).second)
      scan(kept, path.parent_path());
  }

  std::vector<fs::path> folders = {".", "/usr/local/include", "/usr/include"};
  Macros macros;
  std::vector<Directive> directives;
  std::set<std::string> tried, scanned;
  std::map<std::string, std::string> files;
  bool isKnown = true;
};

} // namespace

std::optional<std::map<std::string, std::string>>
filesWithinReach(std::span<const std::string_view> texts, std::string_view options) {
  Search search;
  search.readOptions(options);
  for (const char *variable : optionVariables)
    if (const char *more = std::getenv(variable))
      search.readOptions(more);
  if (const char *path = std::getenv("CPATH"))
    for (std::string_view folder : split(path, ":"))
      search.readOptions("-I '" + std::string(folder) + "'");
  for (std::string_view text : texts)
    search.scan(text, ".");
  return search.finish();
}

} // namespace clc::layer
