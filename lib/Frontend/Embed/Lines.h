// A file as logical lines, from Clang's raw lexer, which also reads the branches that the compile
// skips and a device may take.

#ifndef CLC_FRONTEND_EMBED_LINES_H
#define CLC_FRONTEND_EMBED_LINES_H

#include "Frontend/Embed/Tokens.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace clc::embed {

struct Line {
  /// Without comments or a last line break. Each token stays on its own line of the file.
  std::string text;
  unsigned number = 1;   ///< Of its first token's line in the file.
  unsigned next = 1;     ///< The number of the next Line.
  std::string directive; ///< Such as "include"; empty for code. A lone _Pragma is "pragma".
  Tokens tokens;         ///< Those after the directive's name.
};

/// Lines without a token are left out.
std::vector<Line> splitLines(const std::string &text, const clang::LangOptions &language);

} // namespace clc::embed

#endif
