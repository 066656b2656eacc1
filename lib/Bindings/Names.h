// Text from a module reaches a header only through these, so that it never becomes code.

#ifndef CLC_BINDINGS_NAMES_H
#define CLC_BINDINGS_NAMES_H

#include "clc-tools/reflection.hpp"

#include <map>
#include <set>
#include <string_view>

namespace clc::bindings {

/// Letters, digits and single underscores, starting with a letter. It may be a keyword.
std::string identifierFrom(std::string_view text);
/// The two texts as one identifier, with an underscore between them.
std::string joined(std::string_view first, std::string_view second);
/// With its quotes; it holds the same bytes.
std::string stringLiteral(std::string_view text);
/// Safe in a comment of either kind.
std::string commentText(std::string_view text);

/// Whether a struct of the host's could have a member of this very name.
bool isSpellable(const std::string &name);
/// Whether some header of the user's may define it as a macro.
bool mayBeMacro(const std::string &identifier);

/// Hands out identifiers that differ from each other, from keywords and from well-known macros.
class Scope {
public:
  /// `macroLike` collects the identifiers that some header of the user's may define as a macro.
  explicit Scope(std::set<std::string> &macroLike, std::set<std::string> reserved = {})
      : macroLike(macroLike), taken(std::move(reserved)) {}

  bool contains(std::string_view text) const { return taken.contains(identifierFrom(text)); }
  std::string add(std::string_view text);

private:
  std::set<std::string> &macroLike;
  std::set<std::string> taken;
  std::map<std::string, unsigned> repeats;
};

/// By ordinal: the kernel's name, and its module's after it if several kernels have that name.
std::vector<std::string> kernelLabels(const Reflection &reflection);

struct LabelledConstant {
  std::string label;
  const SpecConstantInfo *constant;
};

/// Labelled likewise. A constant that several modules declare alike is listed once.
std::vector<LabelledConstant> labelConstants(const Reflection &reflection);

/// The kernel's declaration, as comment text.
std::string signatureComment(const KernelInfo &kernel);

std::string argumentLabel(const KernelInfo &kernel, std::size_t index);

} // namespace clc::bindings

#endif
