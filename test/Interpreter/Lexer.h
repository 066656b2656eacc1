// The words and signs of PTX. A dot is part of a word, so "ld.global.u32" is one.

#ifndef CLC_TEST_INTERPRETER_LEXER_H
#define CLC_TEST_INTERPRETER_LEXER_H

#include "Memory.h"

#include <string_view>

namespace interpreter {

class Lexer {
public:
  explicit Lexer(std::string_view text) : rest(text) { take(); }

  /// Empty at the end.
  std::string_view peek() const { return next; }
  std::string_view take();
  bool accept(std::string_view token);
  void expect(std::string_view token);

  bool isAtNumber() const;
  /// The bits of an integer, or of a float that is written in hexadecimal.
  Word takeNumber();

  /// That of the token which was taken last.
  unsigned line() const { return takenLine; }

private:
  void skipBlanks();

  std::string_view rest, next;
  unsigned takenLine = 1, nextLine = 1;
};

} // namespace interpreter

#endif
