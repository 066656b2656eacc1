#include "SPIRV/Link/Merge.h"

#include "Support/Diagnostics.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace clc::spirv {
namespace {

using enum spv::Op;

/// The words that decide whether two instructions mean the same.
using Key = std::u32string;

void appendToKey(Key &key, const Instruction &instruction, std::size_t firstOperand = 0) {
  key += {static_cast<char32_t>(instruction.opcode), instruction.type,
          static_cast<char32_t>(instruction.operands.size())};
  for (std::size_t i = firstOperand; i < instruction.operands.size(); ++i)
    key += static_cast<char32_t>(instruction.operands[i].word);
}

Key keyOf(const Instruction &instruction) {
  Key key;
  appendToKey(key, instruction);
  return key;
}

/// Whether the instruction's result is only a value, so that an equal one can stand for it.
bool isShareable(const Instruction &instruction) {
  return instruction.result && instruction.opcode != OpVariable && instruction.opcode != OpExtInst;
}

class Merger {
public:
  void add(Input input);
  Merged finish();

private:
  Id mapped(Id id);
  void mapUses(Instruction &instruction);
  void collectAnnotations(const Module &input);
  bool reuseEarlier(const Instruction &instruction);
  void addDefinition(Instruction instruction, Instructions &section);
  void addOnce(Instructions &from, Instructions &section);
  void addStrings(Instructions &strings);
  void addAnnotations(Instructions &from, Instructions &section);
  void addFunction(Function function);

  Merged output;
  std::vector<Function> functionsWithBodies; ///< They must follow all imports.
  std::unordered_map<Key, Id> definitions;
  std::unordered_set<Key> declarations;
  std::optional<Instruction> newestLanguage;

  // For the current input, by its own ids.
  std::unordered_map<Id, std::vector<const Instruction *>> annotations;
  std::vector<Id> newIds;
  std::vector<bool> reused;
};

Id Merger::mapped(Id id) {
  if (!newIds[id])
    newIds[id] = output.module.newId();
  return newIds[id];
}

void Merger::mapUses(Instruction &instruction) {
  forEachUse(instruction, [&](Id &id) { id = mapped(id); });
}

void Merger::collectAnnotations(const Module &input) {
  annotations.clear();
  for (const Instructions *section : {&input.names, &input.decorations})
    for (const Instruction &annotation : *section)
      annotations[annotation.operand(0)].push_back(&annotation);
}

/// Maps the result to that of an equal instruction if there was one, and else records this one.
bool Merger::reuseEarlier(const Instruction &instruction) {
  // What was used before its definition, as in a recursive struct, has its id already.
  if (!isShareable(instruction) || newIds[instruction.result])
    return false;

  Key key = keyOf(instruction);
  if (auto found = annotations.find(instruction.result); found != annotations.end())
    for (const Instruction *annotation : found->second)
      // Reflection reads the names of structs, so those of different names stay apart.
      if (annotation->opcode != OpName || instruction.opcode == OpTypeStruct)
        appendToKey(key, *annotation, 1);

  auto [entry, isNew] = definitions.try_emplace(std::move(key));
  if (isNew) {
    entry->second = mapped(instruction.result);
    return false;
  }
  newIds[instruction.result] = entry->second;
  reused[instruction.result] = true;
  return true;
}

void Merger::addDefinition(Instruction instruction, Instructions &section) {
  mapUses(instruction);
  if (reuseEarlier(instruction))
    return;
  if (instruction.result)
    instruction.result = mapped(instruction.result);
  section.push_back(std::move(instruction));
}

void Merger::addOnce(Instructions &from, Instructions &section) {
  for (Instruction &instruction : from)
    if (declarations.insert(keyOf(instruction)).second)
      section.push_back(std::move(instruction));
}

void Merger::addStrings(Instructions &strings) {
  constexpr std::size_t languageAndVersion = 2;
  for (Instruction &instruction : strings) {
    if (instruction.opcode == OpSourceExtension && !declarations.insert(keyOf(instruction)).second)
      continue;
    if (instruction.opcode == OpSource) {
      if (!newestLanguage || instruction.operand(1) > newestLanguage->operand(1))
        newestLanguage = {OpSource, 0, 0, {instruction.operands[0], instruction.operands[1]}};
      if (instruction.operands.size() == languageAndVersion)
        continue;
    }
    addDefinition(std::move(instruction), output.module.strings);
  }
}

void Merger::addAnnotations(Instructions &from, Instructions &section) {
  for (Instruction &annotation : from) {
    if (reused[annotation.operand(0)])
      continue;
    mapUses(annotation);
    section.push_back(std::move(annotation));
  }
}

void Merger::addFunction(Function function) {
  forEachInstruction(function, [&](Instruction &instruction) {
    mapUses(instruction);
    if (instruction.result)
      instruction.result = mapped(instruction.result);
  });
  for (Block &block : function.blocks)
    block.label = mapped(block.label);
  (function.blocks.empty() ? output.module.functions : functionsWithBodies)
      .push_back(std::move(function));
}

void Merger::add(Input input) {
  Module &from = input.module;
  Module &to = output.module;
  output.origins.startFile(input.name, to.bound);
  newIds.assign(from.bound, 0);
  reused.assign(from.bound, false);
  collectAnnotations(from);

  to.version = std::max(to.version, from.version);
  if (to.memoryModel.empty()) {
    to.generator = from.generator;
    to.memoryModel = from.memoryModel;
  }
  addOnce(from.capabilities, to.capabilities);
  addOnce(from.extensions, to.extensions);
  addOnce(from.processes, to.processes);
  for (Instruction &import : from.extInstImports)
    addDefinition(std::move(import), to.extInstImports);
  addStrings(from.strings);
  for (Instruction &global : from.globals)
    addDefinition(std::move(global), to.globals);
  for (Function &function : from.functions)
    addFunction(std::move(function));
  for (auto section : {&Module::entryPoints, &Module::executionModes})
    for (Instruction &instruction : from.*section)
      addDefinition(std::move(instruction), to.*section);
  addAnnotations(from.names, to.names);
  addAnnotations(from.decorations, to.decorations);
}

Merged Merger::finish() {
  // The translator, which most drivers read SPIR-V with, goes by the last OpSource.
  if (newestLanguage)
    output.module.strings.push_back(*newestLanguage);
  std::ranges::move(functionsWithBodies, std::back_inserter(output.module.functions));
  return std::move(output);
}

} // namespace

void Origins::startFile(std::string_view file, Id first) {
  files.push_back(file);
  firstIds.push_back(first);
}

std::size_t Origins::inputOf(Id id) const {
  return std::ranges::upper_bound(firstIds, id) - firstIds.begin() - 1;
}

std::string Origins::fileOf(Id id) const { return printable(files[inputOf(id)]); }

Merged merge(std::vector<Input> inputs) {
  Merger merger;
  for (Input &input : inputs)
    merger.add(std::move(input));
  return merger.finish();
}

} // namespace clc::spirv
