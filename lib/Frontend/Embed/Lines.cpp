#include "Frontend/Embed/Lines.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace clc::embed {
namespace {

class LineSplitter {
public:
  LineSplitter(const std::string &text, const clang::LangOptions &language)
      : text(text), language(language), file("embedded", text), sources(file.get()),
        lexer(sources.getMainFileID(), sources.getBufferOrFake(sources.getMainFileID()), sources,
              language) {}

  std::vector<Line> run() {
    for (clang::Token token; lex(token);) {
      // A token's place is before any continuation that it starts with.
      unsigned number = sources.getSpellingLineNumber(
          clang::Lexer::AdvanceToTokenCharacter(token.getLocation(), 0, sources, language));
      if (token.isAtStartOfLine() || lines.empty())
        startLine(number);
      append(token, number);
    }
    finishLine(lastNumber + 1);
    return std::move(lines);
  }

private:
  bool lex(clang::Token &token) {
    const Line *line = lines.empty() ? nullptr : &lines.back();
    if (line && line->tokens.empty() &&
        (line->directive.starts_with("include") || line->directive == "import"))
      lexer.LexIncludeFilename(token);
    else
      lexer.LexFromRawLexer(token);
    return token.isNot(clang::tok::eof);
  }

  void startLine(unsigned number) {
    finishLine(number);
    lines.push_back({.number = number});
    lastNumber = number;
  }

  void append(const clang::Token &token, unsigned number) {
    Line &line = lines.back();
    std::string spelling = clang::Lexer::getSpelling(token, sources, language);
    llvm::StringRef before = text.take_front(sources.getFileOffset(token.getLocation()));
    llvm::StringRef blanks = before.drop_front(before.rtrim(" \t").size());
    if (blanks.empty() && token.hasLeadingSpace())
      line.text += ' ';
    for (; lastNumber < number; ++lastNumber)
      line.text += "\\\n";
    line.text.append(blanks).append(spelling);
    lastNumber += std::ranges::count(spelling, '\n');

    if (token.isOneOf(clang::tok::hash, clang::tok::hashhash))
      spelling = token.is(clang::tok::hash) ? "#" : "##";
    if (line.directive.empty() && line.tokens.size() == 1 && line.tokens[0].text == "#") {
      line.directive = spelling;
      line.tokens.clear();
    } else {
      line.tokens.push_back(
          {spelling, token.hasLeadingSpace(), token.is(clang::tok::raw_identifier)});
    }
  }

  void finishLine(unsigned next) {
    if (lines.empty())
      return;
    Line &line = lines.back();
    line.next = next;
    if (!line.directive.empty() || line.tokens.size() != 4 || line.tokens[0].text != "_Pragma" ||
        !line.tokens[2].text.starts_with('"'))
      return;
    std::string pragma = line.tokens[2].text.substr(1, line.tokens[2].text.size() - 2);
    std::erase(pragma, '\\');
    line.directive = "pragma";
    line.tokens = splitLines("#pragma " + pragma, language).front().tokens;
  }

  llvm::StringRef text;
  const clang::LangOptions &language;
  clang::SourceManagerForFile file;
  clang::SourceManager &sources;
  clang::Lexer lexer;
  std::vector<Line> lines;
  unsigned lastNumber = 0; ///< Of the line on which the last token ended.
};

} // namespace

std::vector<Line> splitLines(const std::string &text, const clang::LangOptions &language) {
  return LineSplitter(text, language).run();
}

} // namespace clc::embed
