#include "Backend/PTX/Generations.h"

#include "Support/Text.h"

#include <algorithm>
#include <span>

namespace clc::ptx {
namespace {

/// The lists are separated by spaces, and an empty one stands for any.
struct GenerationRule {
  std::string_view opcodes;
  std::string_view parts; ///< What follows a period in the instruction's name.
  unsigned generation;
};

constexpr GenerationRule generationRules[] = {
    {"abs add fma mul neg set setp sub", "f16 f16x2", halfArithmeticFrom},
    {"atom red", "cta f16x2 f64 gpu sys", doubleAtomicsFrom},
    {"dp2a dp4a", "", dotProductsFrom},
    {"atom red", "b16 f16", halfAtomicsFrom},
    {"atom ld red st", "acq_rel acquire relaxed release", memoryOrdersFrom},
    {"fence match mma nanosleep wmma", "", 70},
    {"ldmatrix movmatrix tanh", "", 75},
    {"ex2", "f16 f16x2", 75},
    {"mma", "m16n8k8 m8n8k16 m8n8k32 m8n8k128", 75},
    {"cp createpolicy mbarrier redux", "", 80},
    {"max min", "f16 f16x2 NaN", 80},
    {"mma", "f64 m16n8k16 m16n8k32 m16n8k64", 80},
    {"", "bf16 bf16x2 relu tf32", 80},
    {"", "e4m3 e4m3x2 e5m2 e5m2x2", 89},
    {"elect getctarank griddepcontrol mapa multimem stmatrix", "", 90},
    {"add mul sub", "bf16 bf16x2 s16x2 u16x2", 90},
    {"barrier cp fence", "bulk cluster", 90}};

bool hasAnyOf(std::string_view list, std::span<const std::string_view> words) {
  std::vector<std::string_view> listed = split(list, " ");
  return listed.empty() || std::ranges::find_first_of(listed, words) != listed.end();
}

/// The first word of a statement that is no label or guard. Empty for a declaration.
std::string_view instructionOf(std::string_view statement) {
  for (std::string_view word : split(statement, " \t\r\n{}"))
    if (!word.starts_with('@') && !word.ends_with(':'))
      return word.starts_with('.') ? "" : word;
  return "";
}

/// Takes the text up to the next semicolon or comment off `text`.
std::string_view takeStatement(std::string_view &text) {
  std::size_t end = std::min({text.find(';'), text.find("//"), text.find("/*"), text.size()});
  std::string_view statement = text.substr(0, end);
  text.remove_prefix(end);
  std::string_view closer = text.starts_with("//") ? "\n" : text.starts_with("/*") ? "*/" : ";";
  std::size_t closed = text.find(closer);
  text.remove_prefix(closed == text.npos ? text.size() : closed + closer.size());
  return statement;
}

} // namespace

InstructionNeed newestInstructionIn(std::string_view text) {
  InstructionNeed newest;
  while (!text.empty()) {
    std::string_view name = instructionOf(takeStatement(text));
    std::vector<std::string_view> parts = split(name, ".");
    if (parts.empty())
      continue;
    for (const GenerationRule &rule : generationRules)
      if (rule.generation > newest.generation &&
          hasAnyOf(rule.opcodes, std::span(parts).first(1)) &&
          hasAnyOf(rule.parts, std::span(parts).subspan(1)))
        newest = {name, rule.generation};
  }
  return newest;
}

} // namespace clc::ptx
