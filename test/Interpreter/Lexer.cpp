#include "Lexer.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

namespace interpreter {
namespace {

bool isPartOfWord(unsigned char c) {
  return std::isalnum(c) || c == '_' || c == '$' || c == '%' || c == '.';
}

} // namespace

void Lexer::skipBlanks() {
  for (;;) {
    std::size_t end = rest.find_first_not_of(" \t\r\n");
    if (rest.starts_with("//"))
      end = rest.find('\n');
    else if (rest.starts_with("/*"))
      end = std::min(rest.find("*/"), rest.size()) + 2;
    std::string_view skipped = rest.substr(0, end);
    if (skipped.empty())
      return;
    nextLine += std::ranges::count(skipped, '\n');
    rest.remove_prefix(skipped.size());
  }
}

std::string_view Lexer::take() {
  takenLine = nextLine;
  skipBlanks();
  std::size_t length = std::ranges::find_if_not(rest, isPartOfWord) - rest.begin();
  if (rest.starts_with('"'))
    length = rest.find('"', 1) + 1;
  std::string_view token = rest.substr(0, std::max<std::size_t>(length, 1));
  rest.remove_prefix(token.size());
  return std::exchange(next, token);
}

bool Lexer::accept(std::string_view token) { return next == token && !take().empty(); }

void Lexer::expect(std::string_view token) {
  if (std::string_view found = take(); found != token)
    throw Fault("expected '" + std::string(token) + "', not '" + std::string(found) + "'");
}

bool Lexer::isAtNumber() const { return next == "-" || (!next.empty() && std::isdigit(next[0])); }

Word Lexer::takeNumber() {
  if (accept("-"))
    return -takeNumber();
  std::string digits(take());
  bool isFloat =
      digits.size() > 2 && digits[0] == '0' && std::string_view("fFdD").find(digits[1]) < 4;
  char *end = nullptr;
  Word value = std::strtoull(digits.c_str() + (isFloat ? 2 : 0), &end, isFloat ? 16 : 0);
  if (digits.empty() || end[*end == 'U'])
    throw Fault("'" + digits + "' is no number");
  return value;
}

} // namespace interpreter
