// What the files that call SPIRV-Tools' C interface share.

#ifndef CLC_SPIRV_TOOLS_H
#define CLC_SPIRV_TOOLS_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

#include <spirv-tools/libspirv.h>

#include <memory>

namespace clc::spirv {

constexpr std::size_t headerWords = 5;

/// The words of a module in the host's byte order, after a check of its size and header.
Result<std::vector<Word>> toWords(std::string_view name, std::string_view bytes);

inline SpirvVersion versionOf(const std::vector<Word> &words) {
  return {words[1] >> 16 & 0xff, words[1] >> 8 & 0xff};
}

/// One call into SPIRV-Tools, in the universal environment of a version.
class ToolsCall {
public:
  explicit ToolsCall(spv_target_env environment);
  explicit ToolsCall(SpirvVersion version);
  ToolsCall(const ToolsCall &) = delete;
  ToolsCall &operator=(const ToolsCall &) = delete;
  ~ToolsCall();

  /// What went wrong, safe to print.
  std::string message() const;

  spv_context context;
  spv_diagnostic diagnostic = nullptr;
};

} // namespace clc::spirv

#endif
