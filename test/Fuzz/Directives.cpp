// The macro expander behind --embed-source. The words of a line stand for its tokens.

#include "Frontend/Embed/Conditions.h"
#include "Fuzz.h"
#include "Support/Text.h"

namespace clc::test {

void fuzzOne(std::string_view input) {
  embed::Macros macros;
  for (std::string_view line : split(input, "\n")) {
    embed::Tokens tokens;
    for (std::string_view word : split(line.substr(1), " "))
      tokens.push_back({std::string(word), word != "(", isIdentifier(word)});
    if (tokens.empty())
      continue;
    bool conditional = line.size() % 2 == 0;
    if (line.starts_with('D'))
      macros.define(tokens, conditional);
    else if (line.starts_with('U'))
      macros.undefine(tokens[0].text, conditional);
    else if (line.starts_with('P'))
      macros.pop(tokens[0].text);
    else if (line.starts_with('C'))
      embed::evaluate(tokens, macros, {"DIR"});
    else if (auto expansions = macros.expand(tokens))
      require(!expansions->empty(), "there is an expansion");
  }
}

} // namespace clc::test
