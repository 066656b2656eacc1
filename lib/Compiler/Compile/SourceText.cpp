#include "Compiler/Compile/SourceText.h"

#include "Container/Container.h"
#include "SPIRV/Binary.h"
#include "Support/FileKind.h"
#include "Support/Text.h"

#include <fmt/core.h>

namespace clc {
namespace {

/// Null for what may be source.
const char *describeOtherFile(std::string_view bytes) {
  if (spirv::hasMagicNumber(bytes))
    return "a SPIR-V module, not OpenCL C source; modules are joined by clc-link";
  if (isContainer(bytes))
    return "a .clpack container, not OpenCL C source; containers are joined by clc-link";
  switch (kindOfFile(bytes)) {
  case FileKind::SpirvAssembly:
    return "SPIR-V assembly, not OpenCL C source; spirv-as makes a module of it";
  case FileKind::LlvmBitcode:
    return "LLVM bitcode, not OpenCL C source";
  case FileKind::LlvmAssembly:
    return "LLVM assembly, not OpenCL C source";
  case FileKind::Binary:
    return "a binary file, not OpenCL C source";
  default:
    return nullptr;
  }
}

} // namespace

Result<TextFile> decodeSource(const Input &input) {
  if (input.bytes.size() > limits::sourceSize)
    return inputError(input.name, fmt::format("the source is larger than the limit of {} MiB",
                                              limits::sourceSize / limits::mebibyte));
  Result<std::string> text = decodeText(input.name, input.bytes);
  if (!text)
    return text.diagnostics();
  if (const char *kind = describeOtherFile(*text))
    return inputError(input.name, fmt::format("this is {}", kind));
  return TextFile{input.name, std::move(*text)};
}

} // namespace clc
