#include "Bindings/KernelSets.h"

#include <fmt/core.h>

namespace clc::bindings {

bool isAuthored(const KernelInfo &kernel) {
  bool isBlock =
      kernel.name.starts_with("__") && kernel.name.find("_block_invoke") != std::string::npos;
  return !isBlock && !kernel.name.starts_with("_GLOBAL__");
}

std::string emitKernelSet(const KernelSet &set, std::string_view space,
                          std::string_view launcherSpace, std::set<std::string> &macroLike) {
  // The last three are names in clc::Loaded.
  Scope names(macroLike, {set.name, "bindings", "load_source", "load_kernels", "Loaded", "program",
                          "launchOwners"});
  std::string members, values;
  for (const auto &[kernel, launcher, ordinal] : set.members) {
    members += fmt::format("  {}::{} {};\n", launcherSpace, launcher, names.add(kernel));
    values += fmt::format("\n        {}::{}(create({})),", launcherSpace, launcher,
                          stringLiteral(kernel));
  }
  return fmt::format(R"(
// To load: {0}.
struct {1} {{
{2}
  static bindings::Embedded load_source() {{ return {{{3}::data, {3}::size, {4}}}; }}
  template <typename Create>
  static auto load_kernels([[maybe_unused]] Create create) {{
    return {1}{{{5}
    }};
  }}
}};
)",
                     set.variant ? "the kernels of " + commentText(*set.variant)
                                 : "the kernels that all variants have, with equal parameters",
                     set.name, members, space,
                     set.variant ? stringLiteral(*set.variant) : "nullptr", values);
}

} // namespace clc::bindings
