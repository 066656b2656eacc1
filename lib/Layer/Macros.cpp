#include "Layer/Macros.h"

#include "Support/Text.h"

#include <algorithm>

namespace clc::layer {
namespace {

using Texts = std::set<std::string>;
using Definitions = std::map<std::string, Texts, std::less<>>;

bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::string_view takeToken(std::string_view &text) {
  std::string_view token = text.substr(0, tokenLength(text));
  text.remove_prefix(token.size());
  return token;
}

/// Takes "(a, b)" from the front of the text. Nothing if that is not there.
std::optional<std::vector<std::string>> takeList(std::string_view &text) {
  text = trim(text);
  if (takeToken(text) != "(")
    return std::nullopt;
  std::vector<std::string> items(1);
  for (int depth = 1; !text.empty();) {
    std::string_view token = takeToken(text);
    depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    if (depth > 1 || (depth == 1 && token != ",")) {
      items.back() += token;
      continue;
    }
    items.back() = std::string(trim(items.back()));
    if (depth == 0)
      return items;
    items.emplace_back();
  }
  return std::nullopt;
}

class Expander {
public:
  explicit Expander(const Definitions &definitions) : definitions(definitions) {}

  Texts expand(std::string_view text) {
    std::string done;
    while (!text.empty() && spend()) {
      std::string_view token = takeToken(text);
      auto macro = definitions.find(token);
      if (macro == definitions.end()) {
        done += token;
        continue;
      }
      Texts results = prefixed(done + std::string(token), expand(text));
      for (const std::string &definition : macro->second)
        for (const std::string &replaced : replace(definition, text))
          results.merge(prefixed(done, expand(replaced)));
      return results;
    }
    return {done};
  }

  bool hasGivenUp() const { return stepsLeft == 0; }

private:
  /// The limit also ends a macro that names itself.
  bool spend() {
    stepsLeft -= stepsLeft > 0 ? 1 : 0;
    return stepsLeft > 0;
  }

  Texts prefixed(const std::string &front, const Texts &texts) {
    Texts results;
    for (const std::string &text : texts)
      if (spend())
        results.insert(front + text);
    return results;
  }

  /// The macro's replacements, each followed by what is left of `rest`.
  Texts replace(std::string_view definition, std::string_view rest) {
    if (definition.find("##") != definition.npos || definition.find("...") != definition.npos)
      stepsLeft = 0;
    if (!definition.starts_with('('))
      return {std::string(trim(definition)).append(rest)};
    auto parameters = takeList(definition);
    auto arguments = takeList(rest);
    if (!parameters || !arguments || parameters->size() != arguments->size())
      return {};
    return substitute(trim(definition), *parameters, *arguments, rest);
  }

  Texts substitute(std::string_view body, const std::vector<std::string> &parameters,
                   const std::vector<std::string> &arguments, std::string_view rest) {
    if (body.empty() || !spend())
      return {std::string(rest)};
    std::string_view token = takeToken(body);
    bool isQuoted = token == "#";
    if (isQuoted) {
      body = trim(body);
      token = takeToken(body);
    }
    Texts fronts = {std::string(token)};
    if (auto named = std::ranges::find(parameters, token); named != parameters.end()) {
      const std::string &argument = arguments[named - parameters.begin()];
      fronts = isQuoted ? Texts{'"' + argument + '"'} : expand(argument);
    }
    Texts tails = substitute(body, parameters, arguments, rest);
    Texts results;
    for (const std::string &front : fronts)
      results.merge(prefixed(front, tails));
    return results;
  }

  const Definitions &definitions;
  unsigned stepsLeft = 5000;
};

std::optional<std::string> headerName(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('"') && !text.starts_with('<'))
    return std::nullopt;
  return std::string(text.substr(1, text.find(text[0] == '<' ? '>' : '"', 1) - 1));
}

} // namespace

std::size_t tokenLength(std::string_view text) {
  if (text.empty() || isWordCharacter(text[0]))
    return std::ranges::find_if_not(text, isWordCharacter) - text.begin();
  if (text[0] == '"' || text[0] == '\'')
    for (std::size_t i = 1; i < text.size() && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1)
      if (text[i] == text[0])
        return i + 1;
  return 1;
}

void Macros::define(std::string_view definition) {
  definition = trim(definition);
  std::string name(takeToken(definition));
  definitions[name].emplace(definition);
}

std::optional<std::set<std::string>> Macros::headerNames(std::string_view operand) const {
  if (std::optional<std::string> plain = headerName(operand))
    return Texts{*plain};
  Expander expander(definitions);
  Texts names;
  for (const std::string &text : expander.expand(operand))
    if (std::optional<std::string> name = headerName(text))
      names.insert(*name);
  return expander.hasGivenUp() ? std::nullopt : std::optional(names);
}

} // namespace clc::layer
