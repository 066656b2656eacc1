#include "Driver/Embed/Lexer.h"

#include <algorithm>

namespace clc::embed {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$' ||
         (c & 0x80) != 0;
}

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }

std::size_t tokenLength(std::string_view text) {
  char first = text.front();
  std::size_t length = 1;
  if (first == '"' || first == '\'') {
    while (length < text.size() && text[length] != first)
      length += text[length] == '\\' ? 2 : 1;
    return std::min(length + 1, text.size());
  }
  if (!isWordCharacter(first))
    return text.starts_with("...") ? 3 : text.starts_with("##") ? 2 : 1;
  while (length < text.size() &&
         (isWordCharacter(text[length]) || (isDigit(first) && text[length] == '.')))
    ++length;
  return length;
}

/// Gives a file's characters with continuations removed and every line ending as '\n'.
class Characters {
public:
  explicit Characters(std::string_view text) : rest(text) { skipContinuations(); }

  bool atEnd() const { return rest.empty(); }
  char peek() const { return newlineLength(rest) || atEnd() ? '\n' : rest.front(); }
  /// The line on which the last character that was taken stood, or ended.
  unsigned line() const { return lastLine; }

  char take() {
    char c = peek();
    if (atEnd())
      return c;
    lastLine = nextLine;
    nextLine += c == '\n';
    rest.remove_prefix(std::max<std::size_t>(newlineLength(rest), 1));
    skipContinuations();
    return c;
  }

  bool takeIf(char wanted) { return !atEnd() && peek() == wanted && take(); }

private:
  static std::size_t newlineLength(std::string_view text) {
    return text.starts_with("\r\n") ? 2 : text.starts_with('\n') || text.starts_with('\r');
  }

  void skipContinuations() {
    while (rest.starts_with('\\')) {
      std::size_t end = 1;
      while (end < rest.size() && isBlank(rest[end]))
        ++end;
      std::size_t newline = newlineLength(rest.substr(end));
      if (newline == 0)
        return;
      rest.remove_prefix(end + newline);
      ++nextLine;
    }
  }

  std::string_view rest;
  unsigned lastLine = 1;
  unsigned nextLine = 1;
};

void copyLiteral(Characters &in, char quote, std::string &out) {
  while (in.peek() != '\n') {
    char c = in.take();
    out += c;
    if (c == quote)
      return;
    if (c == '\\' && in.peek() != '\n')
      out += in.take();
  }
}

std::string takeLine(Characters &in) {
  std::string text;
  for (char c = in.take(); c != '\n'; c = in.take()) {
    if (c == '/' && in.takeIf('/')) {
      while (in.peek() != '\n')
        in.take();
    } else if (c == '/' && in.takeIf('*')) {
      for (bool closed = false; !closed && !in.atEnd();)
        closed = in.take() == '*' && in.takeIf('/');
      text += ' ';
    } else {
      text += c;
      if (c == '"' || c == '\'')
        copyLiteral(in, c, text);
    }
  }
  while (!text.empty() && isBlank(text.back()))
    text.pop_back();
  return text;
}

bool isPragmaOnceOperator(const Tokens &tokens) {
  constexpr std::string_view texts[] = {"_Pragma", "(", "\"once\"", ")"};
  return std::ranges::equal(tokens, texts, {}, &Token::text);
}

} // namespace

bool Token::isIdentifier() const {
  return !text.empty() && isWordCharacter(text.front()) && !isDigit(text.front());
}

Tokens tokenize(std::string_view text) {
  Tokens tokens;
  bool afterSpace = false;
  while (!text.empty()) {
    bool blank = isBlank(text.front());
    std::size_t length = blank ? 1 : tokenLength(text);
    if (!blank)
      tokens.push_back({std::string(text.substr(0, length)), afterSpace});
    afterSpace = blank;
    text.remove_prefix(length);
  }
  return tokens;
}

std::string spell(const Tokens &tokens) {
  std::string text;
  for (const Token &token : tokens) {
    if (token.afterSpace && !text.empty())
      text += ' ';
    text += token.text;
  }
  return text;
}

std::vector<Line> splitLines(std::string_view text) {
  std::vector<Line> lines;
  unsigned number = 1;
  for (Characters in(text); !in.atEnd(); number = in.line() + 1) {
    Line line = {takeLine(in), number, in.line() - number + 1};
    line.tokens = tokenize(line.text);
    if (isPragmaOnceOperator(line.tokens))
      line.tokens = tokenize("#pragma once");
    if (line.tokens.size() > 1 && line.tokens[0].text == "#") {
      line.directive = line.tokens[1].text;
      line.tokens.erase(line.tokens.begin(), line.tokens.begin() + 2);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

} // namespace clc::embed
