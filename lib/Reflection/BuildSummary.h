// One build of a module, as clc-reflect lists it.

#ifndef CLC_REFLECTION_BUILDSUMMARY_H
#define CLC_REFLECTION_BUILDSUMMARY_H

#include "clc-tools/reflection.hpp"

#include <string_view>

namespace clc {

struct FormName {
  std::string_view key;   ///< For JSON.
  std::string_view title; ///< For people.
};

struct BuildSummary {
  std::uint32_t module = 0;
  std::optional<std::string> device; ///< Empty for the generic build.
  std::optional<std::string> vendor; ///< Empty for any.
  FormName form;
  std::optional<SpirvVersion> spirvVersion; ///< Only if that is the form.
  std::string options;
  std::vector<std::string> requiredFeatures;
};

} // namespace clc

#endif
