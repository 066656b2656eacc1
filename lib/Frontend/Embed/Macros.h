// What a computed include, `#include MACRO`, may expand to. No condition is evaluated, since that
// is up to the device, so a macro may have any of the definitions seen so far.

#ifndef CLC_FRONTEND_EMBED_MACROS_H
#define CLC_FRONTEND_EMBED_MACROS_H

#include "Frontend/Embed/Tokens.h"

#include <map>
#include <optional>
#include <set>

namespace clc::embed {

struct Macro {
  /// The tokens after the name of each different definition. A definition's number is its index
  /// plus one; 0 stands for "not defined".
  std::vector<Tokens> definitions;
  /// The numbers that may be in force.
  std::set<unsigned> possible = {0};
};

/// One result of an expansion, and the definitions that lead to it.
struct Expansion {
  Tokens tokens;
  std::map<std::string, unsigned> choices; ///< Only of macros with several possibilities.
};

class Macros {
public:
  /// Takes the tokens after "#define", and returns the definition's number.
  unsigned define(const Tokens &tokens, bool conditional);
  void undefine(const std::string &name, bool conditional);

  /// After `#pragma pop_macro`, any earlier definition may be back.
  void pop(const std::string &name);

  /// Nothing if it may be either.
  std::optional<bool> isDefined(const std::string &name) const;

  /// Nothing if there are absurdly many results or steps.
  std::optional<std::vector<Expansion>> expand(const Tokens &tokens) const;

  /// The names, and those in any definition that they lead to.
  std::set<std::string> reachableFrom(std::set<std::string> names) const;

private:
  std::map<std::string, Macro> table;
};

} // namespace clc::embed

#endif
