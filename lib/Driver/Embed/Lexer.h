// As much of the preprocessor's lexer as it takes to follow includes. Clang's is no help: it lives
// in the worker, and it skips the branches that a device may take.

#ifndef CLC_DRIVER_EMBED_LEXER_H
#define CLC_DRIVER_EMBED_LEXER_H

#include <string>
#include <string_view>
#include <vector>

namespace clc::embed {

struct Token {
  std::string text;
  bool afterSpace = false;

  bool operator==(const Token &) const = default;
  bool isIdentifier() const;
};

using Tokens = std::vector<Token>;

/// Identifiers, numbers, literals, "##" and "..." are tokens; so is any other character.
Tokens tokenize(std::string_view text);

/// The tokens' text, with one space wherever there was any between them.
std::string spell(const Tokens &tokens);

/// A line once continuations are joined and comments are removed.
struct Line {
  std::string text;
  unsigned number = 1;   ///< Of its first line in the file.
  unsigned height = 1;   ///< How many lines of the file it took.
  std::string directive; ///< Such as "include"; empty for code.
  Tokens tokens;         ///< Those after the directive's name.
};

std::vector<Line> splitLines(std::string_view text);

} // namespace clc::embed

#endif
