#include "Driver/SourceText.h"

#include "Container/Container.h"
#include "SPIRV/Binary.h"
#include "Support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace clc {
namespace {

/// Null unless the bytes start with a known magic number.
const char *describeBinary(std::string_view bytes) {
  if (spirv::hasMagicNumber(bytes))
    return "a SPIR-V module, not OpenCL C source; modules are joined by clc-link";
  if (isContainer(bytes))
    return "a .clpack container, not OpenCL C source; containers are joined by clc-link";
  if (bytes.starts_with("BC\xc0\xde") || bytes.starts_with("\xde\xc0\x17\x0b"))
    return "LLVM bitcode, not OpenCL C source";
  return nullptr;
}

/// Null for what may be source.
const char *describeText(std::string_view text) {
  text = trim(text.substr(0, 4096));
  if (text.starts_with("; SPIR-V") || text.starts_with("OpCapability "))
    return "SPIR-V assembly, not OpenCL C source; spirv-as makes a module of it";
  if (text.starts_with("; ModuleID"))
    return "LLVM assembly, not OpenCL C source";
  // Clang lets a stray control character pass, but would flood the terminal with more.
  auto isControl = [](unsigned char c) { return c < '\t'; };
  if (std::ranges::count_if(text, isControl) >= 16)
    return "a binary file, not OpenCL C source";
  return nullptr;
}

} // namespace

Result<TextFile> decodeSource(const Input &input) {
  if (const char *kind = describeBinary(input.bytes))
    return inputError(input.name, fmt::format("this is {}", kind));
  if (input.bytes.size() > limits::sourceSize)
    return inputError(input.name, fmt::format("the source is larger than the limit of {} MiB",
                                              limits::sourceSize / limits::mebibyte));
  Result<std::string> text = decodeText(input.name, input.bytes);
  if (!text)
    return text.diagnostics();
  if (const char *kind = describeText(*text))
    return inputError(input.name, fmt::format("this is {}", kind));
  return TextFile{input.name, std::move(*text)};
}

} // namespace clc
