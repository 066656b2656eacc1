#include "SPIRV/Link/Symbols.h"

#include "Reflection/Demangle.h"
#include "SPIRV/InlineAssembly.h"
#include "SPIRV/Link/Signatures.h"
#include "SPIRV/Reflect/SymbolNames.h"
#include "SPIRV/Transforms.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <queue>
#include <unordered_set>

namespace clc::spirv {
namespace {

using enum spv::Op;

constexpr std::size_t shownReferences = 3;

struct Symbol {
  std::vector<Id> definitions;
  std::vector<Id> repeatable; ///< Definitions that give way to any other.
  std::vector<Id> imports;
  bool isKernel = false;
};

std::string readable(std::string_view name) { return printable(demangle(name)); }

/// Without SPV_KHR_linkonce_odr, the translator exports each instance of a template, and each
/// static variable of an inline function with its guard, as if it were the only one.
bool isRepeatableInCxx(std::string_view name) {
  return name.starts_with("_ZZ") || name.starts_with("_ZGV") || isTemplateInstance(name);
}

class Resolver {
public:
  explicit Resolver(const Merged &merged)
      : module(merged.module), origins(merged.origins), index(module), signatures(module, index) {}

  void collectSymbols();
  void bindSymbols();
  void reportUndefined();
  Result<Bindings> result();

private:
  /// The places that refer to each import that is reached and not bound to a definition.
  using References = std::unordered_map<Id, std::vector<std::string>>;

  void addLinkage(Id id, const Linkage &linkage);
  void addDefinition(Symbol &symbol, Id id);
  void reportDuplicate(const std::string &name, const Symbol &symbol);
  void bind(const std::string &name, Id from, Id to);
  bool isImport(Id id) const;
  std::string describePlace(Id user, const Instruction *line) const;
  References findUndefinedReferences() const;

  const Module &module;
  const Origins &origins;
  Index index;
  Signatures signatures;
  std::map<std::string, Symbol> symbols;
  Bindings bindings;
  Diagnostics errors;
};

void Resolver::addDefinition(Symbol &symbol, Id id) {
  // One file defines a kernel as an entry point and as up to two functions.
  auto isInSameFile = [&](Id other) { return origins.inputOf(other) == origins.inputOf(id); };
  if (std::ranges::none_of(symbol.definitions, isInSameFile))
    symbol.definitions.push_back(id);
}

void Resolver::addLinkage(Id id, const Linkage &linkage) {
  Symbol &symbol = symbols[std::string(withoutKernelPrefix(linkage.name))];
  if (linkage.type == spv::LinkageType::Import)
    symbol.imports.push_back(id);
  else if (linkage.type == spv::LinkageType::LinkOnceODR || isRepeatableInCxx(linkage.name))
    symbol.repeatable.push_back(id);
  else
    addDefinition(symbol, id);
}

void Resolver::collectSymbols() {
  for (const Instruction &decoration : module.decorations) {
    Id id = decoration.operand(0);
    spv::Op kind = index.definition(id).opcode;
    if (kind != OpFunction && kind != OpVariable)
      continue;
    // The translator's reader knows a builtin by its decoration, whatever it is called.
    if (decoration.opcode == OpDecorate &&
        decoration.operand<spv::Decoration>(1) == spv::Decoration::BuiltIn)
      symbols[fmt::format("builtin variable {}", decoration.operand(2))].repeatable.push_back(id);
    else if (auto linkage = linkageIn(decoration);
             linkage && !index.decoration(id, spv::Decoration::BuiltIn))
      addLinkage(id, *linkage);
  }
  for (const Instruction &entry : module.entryPoints) {
    Symbol &symbol = symbols[entry.string(2)];
    symbol.isKernel = true;
    addDefinition(symbol, entry.operand(1));
  }
}

void Resolver::reportDuplicate(const std::string &name, const Symbol &symbol) {
  std::string message =
      fmt::format("duplicate {}: {}", symbol.isKernel ? "kernel" : "symbol", readable(name));
  std::vector<Id> definitions = symbol.definitions;
  std::ranges::sort(definitions);
  for (Id definition : definitions)
    message += "\n>>> defined in " + origins.fileOf(definition);
  errors.push_back(inputError({}, message));
}

void Resolver::bind(const std::string &name, Id from, Id to) {
  if (from == to)
    return;
  bindings[from] = to;
  if (signatures.canStandFor(to, from))
    return;
  std::string base = printable(demangleWithoutParameters(name));
  auto describe = [&](Id id) {
    return fmt::format("\n>>> {} in {} as {}", isImport(id) ? "declared" : "defined",
                       origins.fileOf(id), signatures.declaration(id, base));
  };
  errors.push_back(inputError({}, "conflicting types for symbol: " + readable(name) + describe(to) +
                                      describe(from)));
}

void Resolver::bindSymbols() {
  for (const auto &[name, symbol] : symbols) {
    if (symbol.definitions.size() > 1)
      reportDuplicate(name, symbol);
    Id chosen = !symbol.definitions.empty()  ? symbol.definitions.front()
                : !symbol.repeatable.empty() ? symbol.repeatable.front()
                                             : symbol.imports.front();
    for (const std::vector<Id> *others : {&symbol.repeatable, &symbol.imports})
      for (Id other : *others)
        bind(name, other, chosen);
  }
}

bool Resolver::isImport(Id id) const {
  std::optional<Linkage> linkage = index.linkage(id);
  return linkage && linkage->type == spv::LinkageType::Import;
}

/// "a.spv:(blur)", or with debug information "a.spv:(blur) at blur.cl:12".
std::string Resolver::describePlace(Id user, const Instruction *line) const {
  std::string place = origins.fileOf(user);
  if (std::optional<std::string> name = symbolName(user, index))
    place += ":(" + readable(withoutKernelPrefix(*name)) + ")";
  if (line)
    place += fmt::format(" at {}:{}", printable(index.definition(line->operand(0)).string(0)),
                         line->operand(1));
  return place;
}

Resolver::References Resolver::findUndefinedReferences() const {
  struct Visit {
    Id id;
    Id owner; ///< The function or variable in which the walk came to `id`.
  };
  std::queue<Visit> pending;
  std::vector<bool> seen(module.bound);
  References references;

  auto follow = [&](const Instruction &instruction, Id owner, const Instruction *line) {
    forEachUse(instruction, [&](Id used) {
      auto binding = bindings.find(used);
      Id target = binding == bindings.end() ? used : binding->second;
      spv::Op kind = index.definition(target).opcode;
      bool isSymbol = kind == OpFunction || kind == OpVariable;
      if (isSymbol && isImport(target) && !index.decoration(target, spv::Decoration::BuiltIn) &&
          !inlineAssemblyIn(index.linkage(target)->name)) {
        references[target].push_back(describePlace(owner, line));
      } else if (!seen[target] && kind != OpExtInst) {
        seen[target] = true;
        pending.push({target, isSymbol ? target : owner});
      }
    });
  };

  for (const Instruction &entry : module.entryPoints)
    pending.push({entry.operand(1), entry.operand(1)});
  for (; !pending.empty(); pending.pop()) {
    auto [id, owner] = pending.front();
    const Function *function = index.function(id);
    if (!function) {
      follow(index.definition(id), owner, nullptr);
      continue;
    }
    // Marked first, so that the function's own values are not queued.
    forEachInstruction(*function, [&](const Instruction &own) { seen[own.result] = true; });
    const Instruction *line = nullptr;
    forEachInstruction(*function, [&](const Instruction &instruction) {
      if (instruction.opcode == OpLine || instruction.opcode == OpNoLine)
        line = instruction.opcode == OpLine ? &instruction : nullptr;
      follow(instruction, owner, line);
    });
  }
  return references;
}

std::string listReferences(const std::vector<std::string> &places) {
  std::string text;
  std::unordered_set<std::string_view> distinct;
  for (const std::string &place : places)
    if (distinct.insert(place).second && distinct.size() <= shownReferences)
      text += "\n>>> referenced by " + place;
  if (distinct.size() > shownReferences)
    text += fmt::format("\n>>> referenced in {} more places", distinct.size() - shownReferences);
  return text;
}

void Resolver::reportUndefined() {
  References references = findUndefinedReferences();
  if (references.empty())
    return;

  // An overload with other parameters, or a forgotten extern "C", is the usual cause.
  std::unordered_map<std::string, std::string> suggestions;
  for (const auto &[name, symbol] : symbols)
    if (!symbol.definitions.empty())
      suggestions.try_emplace(demangleWithoutParameters(name),
                              fmt::format("\n>>> did you mean: {}\n>>> defined in {}",
                                          readable(name), origins.fileOf(symbol.definitions[0])));

  for (const auto &[name, symbol] : symbols)
    if (!symbol.imports.empty() && references.contains(symbol.imports.front()))
      errors.push_back(inputError({}, "undefined symbol: " + readable(name) +
                                          listReferences(references[symbol.imports.front()]) +
                                          suggestions[demangleWithoutParameters(name)]));
}

Result<Bindings> Resolver::result() {
  if (!errors.empty())
    return std::move(errors);
  return std::move(bindings);
}

} // namespace

std::string listSymbols(const Merged &merged, std::span<const Id> ids) {
  Index index(merged.module);
  std::string text;
  for (Id id : ids)
    text += fmt::format("\n>>> {}, defined in {}",
                        readable(symbolName(id, index).value_or("a static symbol")),
                        merged.origins.fileOf(id));
  return text;
}

Result<Bindings> resolveSymbols(const Merged &merged, bool isExecutable) {
  Resolver resolver(merged);
  resolver.collectSymbols();
  resolver.bindSymbols();
  if (isExecutable)
    resolver.reportUndefined();
  return resolver.result();
}

} // namespace clc::spirv
