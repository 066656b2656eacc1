#include "Frontend/Embed/Conditions.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <span>

namespace clc::embed {
namespace {

using Names = std::set<std::string>;

/// Nothing if it depends on the build. One that is negative or large is not followed further, as
/// its sign would matter.
using Value = std::optional<std::int64_t>;

Value checked(std::int64_t number) {
  return number >= 0 && number <= INT32_MAX ? Value(number) : std::nullopt;
}

struct Operator {
  std::string_view text;
  int precedence;
  std::function<std::int64_t(std::int64_t, std::int64_t)> apply;
};

const Operator *findOperator(std::string_view text) {
  static const Operator all[] = {{"||", 1, std::logical_or()}, {"&&", 2, std::logical_and()},
                                 {"|", 3, std::bit_or()},      {"&", 4, std::bit_and()},
                                 {"==", 5, std::equal_to()},   {"!=", 5, std::not_equal_to()},
                                 {"<", 6, std::less()},        {">", 6, std::greater()},
                                 {"<=", 6, std::less_equal()}, {">=", 6, std::greater_equal()},
                                 {"+", 7, std::plus()},        {"-", 7, std::minus()},
                                 {"*", 8, std::multiplies()}};
  const Operator *found = std::ranges::find(all, text, &Operator::text);
  return found == std::end(all) ? nullptr : found;
}

class Parser {
public:
  Parser(std::span<const Token> tokens, const Names &undefined)
      : rest(tokens), undefined(undefined) {}

  Value run() {
    Value value = expression(0);
    return isUnderstood && rest.empty() ? value : std::nullopt;
  }

private:
  bool take(std::string_view text) {
    bool isThere = !rest.empty() && rest[0].text == text;
    rest = rest.subspan(isThere ? 1 : 0);
    return isThere;
  }

  Value operand() {
    if (take("!")) {
      Value value = operand();
      return value ? Value(!*value) : value;
    }
    if (take("(")) {
      Value value = expression(0);
      isUnderstood &= take(")");
      return value;
    }
    if (rest.empty() || rest[0].text == "defined") {
      isUnderstood = false;
      return std::nullopt;
    }
    const Token &token = rest[0];
    rest = rest.subspan(1);
    if (token.isIdentifier)
      return undefined.contains(token.text) ? Value(0) : std::nullopt;
    char *end = nullptr;
    std::int64_t number = std::strtoll(token.text.c_str(), &end, 0);
    isUnderstood &= end != token.text.c_str() &&
                    std::string_view(end).find_first_not_of("uUlL") == std::string_view::npos;
    return checked(number);
  }

  Value expression(int weakest) {
    Value left = operand();
    for (const Operator *op;
         !rest.empty() && (op = findOperator(rest[0].text)) && op->precedence > weakest;) {
      take(op->text);
      Value right = expression(op->precedence);
      if (op->text == "&&" && (left == 0 || right == 0))
        left = 0;
      else if (op->text == "||" && (left.value_or(0) || right.value_or(0)))
        left = 1;
      else
        left = left && right ? checked(op->apply(*left, *right)) : std::nullopt;
    }
    return left;
  }

  std::span<const Token> rest;
  const Names &undefined;
  bool isUnderstood = true;
};

Tokens answerDefined(const Tokens &tokens, const Macros &macros, const Names &undefined) {
  Tokens answered;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    bool isEnclosed =
        i + 3 < tokens.size() && tokens[i + 1].text == "(" && tokens[i + 3].text == ")";
    std::size_t name = i + 1 + isEnclosed;
    if (tokens[i].text != "defined" || name == tokens.size() || !tokens[name].isIdentifier) {
      answered.push_back(tokens[i]);
      continue;
    }
    std::optional<bool> isDefined = macros.isDefined(tokens[name].text);
    if (isDefined == false && !undefined.contains(tokens[name].text))
      isDefined = tokens[name].text == "__OPENCL_VERSION__" ? std::optional(true) : std::nullopt;
    answered.push_back(isDefined ? Token{*isDefined ? "1" : "0"} : Token{"__unknown", true, true});
    i = name + isEnclosed;
  }
  return answered;
}

} // namespace

std::optional<bool> evaluate(const Tokens &condition, const Macros &macros,
                             const Names &undefined) {
  constexpr std::size_t mostTokens = 1000; // The parser recurses.
  std::set<std::optional<bool>> results;
  auto expansions = macros.expand(answerDefined(condition, macros, undefined));
  for (const Expansion &expansion : expansions.value_or(std::vector<Expansion>())) {
    Value value = expansion.tokens.size() < mostTokens ? Parser(expansion.tokens, undefined).run()
                                                       : std::nullopt;
    results.insert(value ? std::optional(*value != 0) : std::nullopt);
  }
  return results.size() == 1 ? *results.begin() : std::nullopt;
}

} // namespace clc::embed
