// Preprocessing tokens as plain text, which outlives the lexer and can be pasted.

#ifndef CLC_FRONTEND_EMBED_TOKENS_H
#define CLC_FRONTEND_EMBED_TOKENS_H

#include <string>
#include <vector>

namespace clc::embed {

struct Token {
  std::string text;
  bool afterSpace = false;
  bool isIdentifier = false;

  bool operator==(const Token &) const = default;
};

using Tokens = std::vector<Token>;

/// The tokens' text, with one space wherever there was any between them.
inline std::string spell(const Tokens &tokens) {
  std::string text;
  for (const Token &token : tokens) {
    if (token.afterSpace && !text.empty())
      text += ' ';
    text += token.text;
  }
  return text;
}

} // namespace clc::embed

#endif
