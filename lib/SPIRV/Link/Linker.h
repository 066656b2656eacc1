// Links SPIR-V modules into an executable or a library. docs/linking.md gives the rules.

#ifndef CLC_SPIRV_LINK_LINKER_H
#define CLC_SPIRV_LINK_LINKER_H

#include "SPIRV/Module.h"
#include "Target/LinkOptions.h"
#include "Target/Target.h"

#include <map>
#include <span>

namespace clc::spirv {

struct InputFile {
  std::string_view name;
  std::string_view bytes;
  /// From the tables of a container, which have the names that a stripped module lacks.
  std::span<const SpecConstantInfo> knownConstants = {};
};

/// Bit patterns by the id of the specialization constant.
using ConstantValues = std::map<Word, std::uint64_t>;

struct Linked {
  std::string bytes; ///< A valid module.
  ConstantValues frozen;
  /// Those of the math options that the driver may apply to the whole module.
  std::vector<std::string> mathFlags;
};

/// Validates and links the inputs, and reports all that is wrong with them at once. Of the target
/// only the SPIR-V versions count, and whether it takes overflow hints. `sharedOptions` are those
/// that the output keeps of the inputs' builds.
Result<Linked> link(std::span<const InputFile> inputs, const LinkOptions &options,
                    const Target &target, std::vector<std::string> sharedOptions = {});

} // namespace clc::spirv

#endif
