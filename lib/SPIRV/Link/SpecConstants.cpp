#include "SPIRV/Link/SpecConstants.h"

#include "Reflection/Description.h"
#include "Reflection/Spelling.h"
#include "SPIRV/Index.h"
#include "SPIRV/Link/Evaluate.h"
#include "SPIRV/Link/Fold.h"
#include "SPIRV/Link/Literals.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// What one input says about an id.
struct Meaning {
  std::string_view file;
  ScalarType type;
  Sign sign = Sign::Unknown;
  std::string name;
  std::optional<std::uint64_t> defaultBits; ///< Unknown where it is declared and not used.
};

using Meanings = std::map<Word, std::vector<Meaning>>;

bool isSpecId(const Instruction &decoration) {
  return decoration.opcode == OpDecorate &&
         decoration.operand<spv::Decoration>(1) == spv::Decoration::SpecId;
}

std::optional<SpecConstantDescription> descriptionIn(const Instruction &string) {
  return string.opcode == OpString ? parseSpecConstantString(string.string(0)) : std::nullopt;
}

bool agree(const Meaning &a, const Meaning &b) {
  return a.type == b.type &&
         (a.sign == b.sign || a.sign == Sign::Unknown || b.sign == Sign::Unknown) &&
         (a.name == b.name || a.name.empty() || b.name.empty()) &&
         (a.defaultBits == b.defaultBits || !a.defaultBits || !b.defaultBits);
}

/// Completes a meaning that agrees with `meaning`, or else adds it as another.
void addMeaning(std::vector<Meaning> &meanings, const Meaning &meaning) {
  auto same = std::ranges::find_if(meanings, [&](const Meaning &m) { return agree(m, meaning); });
  if (same == meanings.end()) {
    meanings.push_back(meaning);
    return;
  }
  // A conflict is shown with the file that gave the most of this meaning.
  if ((same->name.empty() && !meaning.name.empty()) || (!same->defaultBits && meaning.defaultBits))
    same->file = meaning.file;
  if (same->sign == Sign::Unknown)
    same->sign = meaning.sign;
  if (same->name.empty())
    same->name = meaning.name;
  if (!same->defaultBits)
    same->defaultBits = meaning.defaultBits;
}

Meanings meaningsIn(const Input &input) {
  Meanings meanings;
  auto addDescribed = [&](Word id, std::string_view type, const std::string &name) {
    if (const NamedScalar *named = findScalar(type))
      addMeaning(meanings[id], {input.name, named->type, named->sign, name});
  };
  for (const Instruction &string : input.module.strings)
    if (std::optional<SpecConstantDescription> described = descriptionIn(string))
      addDescribed(described->id, described->type, described->name);
  for (const SpecConstantInfo &known : input.knownConstants)
    addDescribed(known.id, known.type.value_or(""), known.name.value_or(""));

  if (std::ranges::none_of(input.module.decorations, isSpecId))
    return meanings;
  Index index(input.module);
  for (const Instruction &decoration : input.module.decorations) {
    Id id = decoration.operand(0);
    if (std::optional<ScalarType> type = scalarType(index.typeOf(id)); type && isSpecId(decoration))
      addMeaning(meanings[decoration.operand(2)],
                 {input.name, *type, Sign::Unknown, {}, constantBits(index.definition(id))});
  }
  return meanings;
}

/// "int taps = 12".
std::string declaration(const Meaning &meaning) {
  std::string type = scalarName(meaning.type, meaning.sign);
  std::string text = type;
  if (!meaning.name.empty())
    text += " " + printable(meaning.name);
  if (meaning.defaultBits)
    text += " = " + defaultValueText({.type = type,
                                      .size = (meaning.type.width + 7) / 8,
                                      .defaultBits = *meaning.defaultBits});
  return text;
}

Diagnostic conflictError(Word id, std::span<const Meaning> meanings) {
  std::string message = fmt::format("specialization constant id {} has conflicting meanings", id);
  for (const Meaning &meaning : meanings)
    message +=
        fmt::format("\n>>> defined in {} as {}", printable(meaning.file), declaration(meaning));
  return inputError({}, message);
}

std::string describe(Word id, const Meaning &meaning) {
  return fmt::format("\n>>> id {}: {}, defined in {}", id, declaration(meaning),
                     printable(meaning.file));
}

Result<Word> findConstant(const Meanings &meanings, const std::string &key) {
  std::optional<std::uint64_t> number = parseConstantId(key);
  std::vector<Word> matches;
  for (const auto &[id, all] : meanings)
    if (number == id || std::ranges::count(all, key, &Meaning::name) > 0)
      matches.push_back(id);
  if (matches.size() == 1)
    return matches.front();

  std::string message;
  if (matches.empty()) {
    message = number ? fmt::format("no specialization constant has id {}", *number)
                     : fmt::format("no specialization constant is named '{}'", printable(key));
    for (const auto &[id, all] : meanings)
      message += describe(id, all.front());
  } else {
    message = fmt::format("several specialization constants are named '{}'; give the id instead",
                          printable(key));
    for (Word id : matches)
      message += describe(id, meanings.at(id).front());
  }
  return inputError({}, message);
}

Status readSetting(const Meanings &meanings, const std::string &setting, ConstantValues &values) {
  std::size_t equals = setting.find('=');
  std::string key = setting.substr(0, equals);
  std::string text = setting.substr(equals + 1);
  Result<Word> id = findConstant(meanings, key);
  if (!id)
    return id.diagnostics();

  const Meaning &meaning = meanings.at(*id).front();
  std::optional<std::uint64_t> bits = parseScalar(text, meaning.type, meaning.sign);
  if (!bits)
    return inputError({}, fmt::format("'{}' does not fit specialization constant {}: expected {}{}",
                                      printable(text), printable(key),
                                      describeRange(meaning.type, meaning.sign),
                                      describe(*id, meaning)));
  values[*id] = *bits;
  return ok();
}

/// Removes what makes the constants with these ids specialization constants.
void forget(Module &module, const auto &ids) {
  std::erase_if(module.decorations, [&](const Instruction &decoration) {
    return isSpecId(decoration) && ids.contains(decoration.operand(2));
  });
  std::erase_if(module.strings, [&](const Instruction &string) {
    std::optional<SpecConstantDescription> described = descriptionIn(string);
    return described && ids.contains(described->id);
  });
}

} // namespace

Result<ConstantValues> resolveSpecConstants(std::span<const Input> inputs,
                                            std::span<const std::string> settings) {
  Meanings meanings;
  for (const Input &input : inputs)
    for (const auto &[id, own] : meaningsIn(input))
      for (const Meaning &meaning : own)
        addMeaning(meanings[id], meaning);

  Diagnostics errors;
  for (const auto &[id, all] : meanings)
    if (all.size() > 1)
      errors.push_back(conflictError(id, all));
  ConstantValues values;
  for (const std::string &setting : settings)
    append(errors, readSetting(meanings, setting, values).diagnostics());
  if (!errors.empty())
    return errors;
  return values;
}

void freezeSpecConstants(Module &module, const ConstantValues &values) {
  if (values.empty())
    return;
  Index index(module);
  std::unordered_set<Id> frozen;
  for (Instruction &global : module.globals) {
    const Instruction *specId = index.decoration(global.result, spv::Decoration::SpecId);
    std::optional<ScalarType> type = scalarType(index.definition(global.type));
    if (!specId || !type || !values.contains(specId->operand(2)))
      continue;
    global = makeConstant(global.result, global.type, {*type, values.at(specId->operand(2))});
    frozen.insert(global.result);
  }
  forget(module, values);
  foldDependents(module, std::move(frozen));
}

bool removeUnusedSpecConstants(Module &module) {
  if (std::ranges::none_of(module.decorations, isSpecId))
    return false;
  std::vector<bool> isUsed(module.bound);
  forEachInstruction(module, [&](const Instruction &instruction) {
    if (instruction.opcode != OpName && instruction.opcode != OpDecorate)
      forEachUse(instruction, [&](Id used) { isUsed[used] = true; });
  });
  std::set<Word> unused;
  for (const Instruction &decoration : module.decorations)
    if (isSpecId(decoration) && !isUsed[decoration.operand(0)])
      unused.insert(decoration.operand(2));
  forget(module, unused);
  return !unused.empty();
}

} // namespace clc::spirv
