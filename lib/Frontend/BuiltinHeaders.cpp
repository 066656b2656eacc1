#include "Frontend/BuiltinHeaders.h"

#define CLC_HEADER(symbol, name, path)                                                             \
  asm(".pushsection .rodata\n"                                                                     \
      "clc_begin_" #symbol ": .incbin \"" path "\"\n"                                              \
      "clc_end_" #symbol ": .byte 0\n"                                                             \
      ".popsection");                                                                              \
  extern "C" __attribute__((visibility("hidden"))) const char clc_begin_##symbol[],                \
      clc_end_##symbol[];
#include "BuiltinHeaders.inc"
#undef CLC_HEADER

namespace clc::frontend {

std::optional<std::string_view> builtinHeader(std::string_view wanted) {
#define CLC_HEADER(symbol, name, path)                                                             \
  if (wanted == (name))                                                                            \
    return std::string_view(clc_begin_##symbol, clc_end_##symbol);
#include "BuiltinHeaders.inc"
#undef CLC_HEADER
  return std::nullopt;
}

} // namespace clc::frontend
