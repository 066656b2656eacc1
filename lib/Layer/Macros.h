// Finds all that the operand of an #include can stand for. Which branches the driver takes is not
// known, so a macro may have any of its definitions, or none.

#ifndef CLC_LAYER_MACROS_H
#define CLC_LAYER_MACROS_H

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clc::layer {

class Macros {
public:
  /// `definition` is what follows `#define`.
  void define(std::string_view definition);

  /// The names between the quotes or angle brackets. Nothing if that is too hard to tell.
  std::optional<std::set<std::string>> headerNames(std::string_view operand) const;

private:
  /// What follows the name, by the name.
  std::map<std::string, std::set<std::string>, std::less<>> definitions;
};

/// The length of the word, literal or single character with which the text starts.
std::size_t tokenLength(std::string_view text);

} // namespace clc::layer

#endif
