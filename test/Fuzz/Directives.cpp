// The lexer and the macro expander behind --embed-source. No file is looked for.

#include "Driver/Embed/Headers.h"
#include "Driver/Embed/Macros.h"
#include "Fuzz.h"

namespace clc::test {

void fuzzOne(std::string_view input) {
  embed::Macros macros;
  unsigned nextLine = 1;
  for (const embed::Line &line : embed::scanFile("file", input).lines) {
    require(line.number == nextLine && line.height > 0, "every line is accounted for");
    nextLine += line.height;
    if (line.tokens.empty())
      continue;
    bool conditional = line.number % 2 == 0;
    if (line.directive == "define")
      macros.define(line.tokens, conditional);
    else if (line.directive == "undef")
      macros.undefine(line.tokens[0].text, conditional);
    else if (auto expansions = macros.expand(line.tokens))
      require(!expansions->empty(), "there is an expansion");
  }
}

} // namespace clc::test
