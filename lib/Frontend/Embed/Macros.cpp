#include "Frontend/Embed/Macros.h"

#include <algorithm>
#include <span>

namespace clc::embed {
namespace {

/// Far more than the name of any header takes.
constexpr std::size_t tokenBudget = 200'000;
constexpr unsigned nestingLimit = 64;

struct Definition {
  bool takesArguments = false;
  bool isVariadic = false;
  std::vector<std::string> parameters;
  std::span<const Token> body;
};

Definition parseDefinition(const Tokens &tokens) {
  Definition definition = {.body = tokens};
  if (tokens.empty() || tokens[0].text != "(" || tokens[0].afterSpace)
    return definition;
  definition.takesArguments = true;
  std::size_t i = 1;
  for (; i < tokens.size() && tokens[i].text != ")"; ++i) {
    definition.isVariadic = tokens[i].text == "...";
    if (tokens[i].isIdentifier)
      definition.parameters.push_back(tokens[i].text);
    else if (definition.isVariadic && !tokens[i - 1].isIdentifier)
      definition.parameters.emplace_back("__VA_ARGS__");
  }
  definition.body = definition.body.subspan(std::min(i + 1, tokens.size()));
  return definition;
}

/// Expands tokens once, with the choices given. Where it meets a macro for which none was made,
/// it takes the first possibility and leaves the others in `alternatives`.
class Expander {
public:
  using Choices = decltype(Expansion::choices);

  Expander(const std::map<std::string, Macro> &table, std::size_t &budget, Choices choices,
           std::vector<Choices> &alternatives)
      : choices(std::move(choices)), table(table), budget(budget), alternatives(alternatives) {}

  Tokens expand(const Tokens &tokens, unsigned depth = 0) {
    if (depth > nestingLimit)
      budget = 0;
    // The next token is at the back. An empty one marks the end of the newest active macro.
    Tokens pending(tokens.rbegin(), tokens.rend());
    Tokens result;
    while (!pending.empty() && spend(1)) {
      Token token = take(pending);
      if (!token.text.empty() && !replace(token, pending, depth))
        result.push_back(std::move(token));
    }
    return result;
  }

  Choices choices;

private:
  bool spend(std::size_t amount) {
    budget -= std::min(budget, amount);
    return budget > 0;
  }

  Token take(Tokens &pending) {
    Token token = std::move(pending.back());
    pending.pop_back();
    if (token.text.empty())
      active.pop_back();
    return token;
  }

  const Tokens *choose(const std::string &name) {
    auto found = table.find(name);
    if (found == table.end() || std::ranges::count(active, name) > 0)
      return nullptr;
    const Macro &macro = found->second;
    unsigned number = *macro.possible.begin();
    if (macro.possible.size() > 1) {
      auto [choice, isNew] = choices.try_emplace(name, number);
      for (unsigned other : macro.possible)
        if (isNew && other != number && spend(choices.size()))
          alternatives.emplace_back(choices)[name] = other;
      number = choice->second;
    }
    return number == 0 ? nullptr : &macro.definitions[number - 1];
  }

  /// Nothing unless a parenthesis comes next.
  std::optional<std::vector<Tokens>> takeArguments(Tokens &pending, const Definition &definition) {
    while (!pending.empty() && pending.back().text.empty())
      take(pending);
    if (pending.empty() || pending.back().text != "(")
      return std::nullopt;
    take(pending);
    std::vector<Tokens> arguments(1);
    for (int depth = 0; !pending.empty() && spend(1);) {
      Token token = take(pending);
      depth += (token.text == "(") - (token.text == ")");
      if (depth < 0)
        break;
      bool inVariadic = definition.isVariadic && arguments.size() == definition.parameters.size();
      if (token.text == "," && depth == 0 && !inVariadic)
        arguments.emplace_back();
      else if (!token.text.empty())
        arguments.back().push_back(std::move(token));
    }
    arguments.resize(definition.parameters.size());
    return arguments;
  }

  Tokens substitute(const Definition &definition, const std::vector<Tokens> &arguments,
                    unsigned depth) {
    std::span<const Token> body = definition.body;
    auto textAt = [&](std::size_t i) { return i < body.size() ? body[i].text : ""; };
    auto argumentAt = [&](std::size_t i) -> const Tokens * {
      auto found = std::ranges::find(definition.parameters, textAt(i));
      return found == definition.parameters.end()
                 ? nullptr
                 : &arguments[found - definition.parameters.begin()];
    };

    Tokens result;
    bool leftIsEmpty = true;
    for (std::size_t i = 0; i < body.size() && budget > 0; ++i) {
      if (body[i].text == "##")
        continue;
      bool pasted = i > 0 && body[i - 1].text == "##";
      bool afterSpace = body[i].afterSpace;
      Tokens piece = {body[i]};
      if (body[i].text == "#" && argumentAt(i + 1))
        piece = {{'"' + spell(*argumentAt(++i)) + '"'}};
      else if (const Tokens *argument = argumentAt(i))
        piece = pasted || textAt(i + 1) == "##" ? *argument : expand(*argument, depth + 1);
      spend(spell(piece).size());

      auto rest = piece.begin();
      if (!piece.empty() && pasted && !leftIsEmpty)
        result.back().text += rest++->text;
      else if (!piece.empty())
        rest->afterSpace = afterSpace && !pasted;
      result.insert(result.end(), rest, piece.end());
      leftIsEmpty = piece.empty() && (leftIsEmpty || !pasted);
    }
    return result;
  }

  /// If the token calls a macro, puts the replacement in front of the pending tokens.
  bool replace(const Token &name, Tokens &pending, unsigned depth) {
    const Tokens *tokens = choose(name.text);
    if (!tokens)
      return false;
    Definition definition = parseDefinition(*tokens);
    auto arguments =
        definition.takesArguments ? takeArguments(pending, definition) : std::vector<Tokens>();
    if (!arguments)
      return false;
    Tokens replacement = substitute(definition, *arguments, depth);
    if (!replacement.empty())
      replacement.front().afterSpace = name.afterSpace;
    active.push_back(name.text);
    pending.emplace_back();
    pending.insert(pending.end(), replacement.rbegin(), replacement.rend());
    return true;
  }

  const std::map<std::string, Macro> &table;
  std::size_t &budget;
  std::vector<Choices> &alternatives;
  std::vector<std::string> active;
};

void makePossible(Macro &macro, unsigned number, bool conditional) {
  if (!conditional)
    macro.possible.clear();
  macro.possible.insert(number);
}

} // namespace

unsigned Macros::define(const Tokens &tokens, bool conditional) {
  Macro &macro = table[tokens.front().text];
  Tokens definition(tokens.begin() + 1, tokens.end());
  auto index = std::ranges::find(macro.definitions, definition) - macro.definitions.begin();
  if (index == std::ssize(macro.definitions))
    macro.definitions.push_back(std::move(definition));
  makePossible(macro, index + 1, conditional);
  return index + 1;
}

void Macros::undefine(const std::string &name, bool conditional) {
  makePossible(table[name], 0, conditional);
}

void Macros::pop(const std::string &name) {
  Macro &macro = table[name];
  for (unsigned number = 0; number <= macro.definitions.size(); ++number)
    macro.possible.insert(number);
}

std::optional<bool> Macros::isDefined(const std::string &name) const {
  auto found = table.find(name);
  if (found == table.end() || found->second.possible == std::set{0U})
    return false;
  return found->second.possible.contains(0) ? std::nullopt : std::optional(true);
}

std::optional<std::vector<Expansion>> Macros::expand(const Tokens &tokens) const {
  std::size_t budget = tokenBudget;
  std::vector<Expansion> expansions;
  std::vector<Expander::Choices> alternatives(1);
  while (!alternatives.empty()) {
    Expander expander(table, budget, std::move(alternatives.back()), alternatives);
    alternatives.pop_back();
    Tokens result = expander.expand(tokens);
    if (budget == 0)
      return std::nullopt;
    expansions.push_back({std::move(result), std::move(expander.choices)});
  }
  return expansions;
}

std::set<std::string> Macros::reachableFrom(std::set<std::string> names) const {
  std::vector<std::string> pending(names.begin(), names.end());
  while (!pending.empty()) {
    auto found = table.find(pending.back());
    pending.pop_back();
    if (found == table.end())
      continue;
    for (const Tokens &definition : found->second.definitions)
      for (const Token &token : definition)
        if (token.isIdentifier && names.insert(token.text).second)
          pending.push_back(token.text);
  }
  return names;
}

} // namespace clc::embed
