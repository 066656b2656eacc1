#include "Support/FileKind.h"

#include "Support/Text.h"

#include <algorithm>

namespace clc {

FileKind kindOfFile(std::string_view bytes) {
  if (bytes.empty())
    return FileKind::Empty;
  if (bytes.starts_with("BC\xc0\xde") || bytes.starts_with("\xde\xc0\x17\x0b"))
    return FileKind::LlvmBitcode;
  std::string_view start = trim(bytes.substr(0, 4096));
  if (start.starts_with("; SPIR-V") || start.starts_with("OpCapability "))
    return FileKind::SpirvAssembly;
  if (start.starts_with("; ModuleID") || start.starts_with("target "))
    return FileKind::LlvmAssembly;
  // Clang lets a stray control character pass, but would flood the terminal with more.
  auto isControl = [](unsigned char c) { return c < '\t'; };
  return std::ranges::count_if(start, isControl) >= 16 ? FileKind::Binary : FileKind::Text;
}

} // namespace clc
