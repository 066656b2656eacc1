// The parts of Binary.h that SPIRV-Tools does the work of.

#include "SPIRV/Tools.h"

#include "Reflection/Spelling.h"
#include "SPIRV/Binary.h"
#include "Support/FileKind.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace clc::spirv {
namespace {

// There is no environment for OpenCL 3, and the older ones refuse valid capabilities.
constexpr std::array environments = {
    SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
    SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};

Word firstWord(std::string_view bytes) {
  Word word = 0;
  if (bytes.size() >= sizeof word)
    std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

std::size_t countNames(const std::vector<Word> &words) {
  std::size_t count = 0;
  forEachRawInstruction(words, [&](spv::Op opcode, auto) { count += opcode == spv::Op::OpName; });
  return count;
}

std::string_view describeForeignFile(std::string_view bytes) {
  switch (kindOfFile(bytes)) {
  case FileKind::Empty:
    return "the file is empty";
  case FileKind::SpirvAssembly:
    return "it looks like SPIR-V assembly; assemble it with spirv-as";
  case FileKind::LlvmBitcode:
    return "it is LLVM bitcode";
  case FileKind::LlvmAssembly:
    return "it looks like LLVM assembly";
  case FileKind::Text:
    if (bytes.find_first_of(";#") != bytes.npos || bytes.find("kernel") != bytes.npos)
      return "it looks like source code; compile it with clc-compile";
    [[fallthrough]];
  default:
    return "it does not start with SPIR-V's magic number";
  }
}

} // namespace

bool hasMagicNumber(std::string_view bytes) {
  Word word = firstWord(bytes);
  return word == spv::MagicNumber || __builtin_bswap32(word) == spv::MagicNumber;
}

Result<std::vector<Word>> toWords(std::string_view name, std::string_view bytes) {
  if (!hasMagicNumber(bytes))
    return inputError(name, fmt::format("not a SPIR-V module: {}", describeForeignFile(bytes)));
  if (bytes.size() % sizeof(Word) != 0 || bytes.size() <= headerWords * sizeof(Word))
    return inputError(name, fmt::format("the SPIR-V module is truncated at byte {}", bytes.size()));

  std::vector<Word> words(bytes.size() / sizeof(Word));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  // SPIRV-Tools takes either byte order, but misreads the strings of a swapped module.
  if (words[0] != spv::MagicNumber)
    for (Word &word : words)
      word = __builtin_bswap32(word);

  SpirvVersion version = versionOf(words);
  if (version.major != 1 || version.minor >= environments.size())
    return inputError(name, fmt::format("SPIR-V {} is not supported", versionText(version)));
  return words;
}

ToolsCall::ToolsCall(spv_target_env environment) : context(spvContextCreate(environment)) {}

ToolsCall::ToolsCall(SpirvVersion version) : ToolsCall(environments[version.minor]) {}

ToolsCall::~ToolsCall() {
  spvDiagnosticDestroy(diagnostic);
  spvContextDestroy(context);
}

std::string ToolsCall::message() const {
  // The validator puts the instruction at fault on a line of its own.
  std::string text;
  for (char c : std::string_view(diagnostic ? diagnostic->error : "no reason given")) {
    if (c != '\n' && c != ' ')
      text.push_back(c);
    else if (!text.ends_with(' '))
      text.push_back(' ');
  }
  if (text.ends_with(' '))
    text.pop_back();
  return printable(text);
}

Result<std::string> disassemble(std::string_view name, std::string_view bytes) {
  auto words = toWords(name, bytes);
  if (!words)
    return words.diagnostics();
  ToolsCall call(versionOf(*words));
  // Making equal names differ takes quadratic time: minutes for ten thousand kernels.
  constexpr std::size_t mostFriendlyNames = 8000;
  std::uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (countNames(*words) <= mostFriendlyNames)
    options |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = nullptr;
  if (spvBinaryToText(call.context, words->data(), words->size(), options, &text,
                      &call.diagnostic) != SPV_SUCCESS)
    return inputError(name, "damaged SPIR-V module: " + call.message());
  std::string assembly(text->str, text->length);
  spvTextDestroy(text);
  return assembly;
}

Result<std::string> assemble(std::string_view name, std::string_view text, SpirvVersion version) {
  ToolsCall call(version);
  spv_binary binary = nullptr;
  if (spvTextToBinary(call.context, text.data(), text.size(), &binary, &call.diagnostic) !=
      SPV_SUCCESS) {
    Diagnostic error = inputError(name, call.message());
    error.line = call.diagnostic ? call.diagnostic->position.line + 1 : 0;
    return error;
  }
  std::string bytes(reinterpret_cast<const char *>(binary->code), binary->wordCount * sizeof(Word));
  spvBinaryDestroy(binary);
  return bytes;
}

} // namespace clc::spirv
