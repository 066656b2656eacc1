// The options of clLinkProgram and clc-link, from strings.

#ifndef CLC_COMPILER_LINK_LINKARGUMENTS_H
#define CLC_COMPILER_LINK_LINKARGUMENTS_H

#include "Compiler/Forms/Forms.h"
#include "Target/LinkOptions.h"

namespace clc {

struct LinkArguments {
  LinkOptions link;
  TargetOptions target;
  bool bundle = false;
  bool strip = false;
  bool dropBinaries = false;
  const Form *emitted = nullptr; ///< The form that an option such as --emit-vulkan asks for.
  std::optional<std::string> tag;
  std::vector<std::string> devices; ///< --for
};

std::span<const OptionSpec> linkOptionSpecs();

/// Reads no file. Errors are usage errors.
Result<LinkArguments> parseLinkArguments(const Arguments &arguments);

} // namespace clc

#endif
