// What the files that call SPIRV-Tools' C interface share.

#ifndef CLC_SPIRV_TOOLS_H
#define CLC_SPIRV_TOOLS_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <span>

namespace clc::spirv {

constexpr std::size_t headerWords = 5;

/// The words of a module in the host's byte order, after a check of its size and header.
Result<std::vector<Word>> toWords(std::string_view name, std::string_view bytes);

/// Calls `visit` with each instruction's opcode and words. The module need not be sound.
void forEachRawInstruction(auto &words, auto visit) {
  for (std::span rest = std::span(words).subspan(headerWords); !rest.empty();) {
    std::size_t size = std::clamp<std::size_t>(rest[0] >> spv::WordCountShift, 1, rest.size());
    visit(static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.first(size));
    rest = rest.subspan(size);
  }
}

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
