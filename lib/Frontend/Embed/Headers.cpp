#include "Frontend/Embed/Headers.h"

#include "Frontend/Compat.h"
#include "Frontend/FileSystem.h"

#include <llvm/Support/Path.h>

#include <algorithm>

namespace clc::embed {
namespace {

/// The macro that `#ifndef M`, `#if !defined M` or `#if !defined(M)` tests.
std::string testedMacro(const Line &line) {
  Tokens tokens = line.tokens;
  std::erase_if(tokens, [](const Token &token) { return token.text == "(" || token.text == ")"; });
  if (line.directive == "ifndef" && tokens.size() == 1)
    return tokens[0].text;
  if (line.directive == "if" && tokens.size() == 3 && tokens[0].text == "!" &&
      tokens[1].text == "defined")
    return tokens[2].text;
  return {};
}

/// Finds the guard and `#pragma once`, and checks that conditionals are balanced.
void studyConditionals(SourceFile &file) {
  int depth = 0;
  int shallowestOnce = 2;
  unsigned outermostLines = 0;
  bool definesGuard = false;
  for (const Line &line : file.lines) {
    const std::string &directive = line.directive;
    if (directive == "pragma" && spell(line.tokens) == "once") {
      file.saysOnce = true;
      shallowestOnce = std::min(shallowestOnce, depth);
      continue;
    }
    bool isBranch = directive == "else" || directive.starts_with("elif");
    if (depth == 0 || (depth == 1 && isBranch))
      file.guard = ++outermostLines == 1 ? testedMacro(line) : "";
    if (depth == 1 && directive == "define" && !line.tokens.empty())
      definesGuard |= line.tokens[0].text == file.guard;
    depth += directive.starts_with("if") - (directive == "endif");
    if (depth < (isBranch ? 1 : 0)) {
      depth = -1;
      break;
    }
  }
  if (depth != 0)
    file.problem = "has unbalanced conditionals";
  if (!definesGuard)
    file.guard.clear();
  file.alwaysOnce = shallowestOnce == 0 || (shallowestOnce == 1 && !file.guard.empty());
}

bool isCompilerHeaderPath(std::string_view path) {
  return path.starts_with(frontend::builtinFolder) && !path.ends_with("/spec_constant.h");
}

} // namespace

SourceFile Headers::scan(llvm::StringRef path, const std::string &text) const {
  SourceFile file = {.name = llvm::sys::path::filename(path).str(),
                     .lines = splitLines(text, preprocessor.getLangOpts())};
  studyConditionals(file);
  return file;
}

Found Headers::mainFile() {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  clang::FileEntryRef entry = *sources.getFileEntryRefForID(sources.getMainFileID());
  return {&open(entry), entry};
}

Found Headers::find(llvm::StringRef spelling, const Found &includer, bool next) {
  bool isAngled = spelling.consume_front("<");
  if (!isAngled && !spelling.consume_front("\""))
    return {};
  std::string name = spelling.split(isAngled ? '>' : '"').first.str();
  std::ranges::replace(name, '\\', '/');
  result.dependsOnExactPaths |= name.starts_with('/');

  clang::ConstSearchDirIterator from = next ? includer.folder : nullptr;
  llvm::SmallVector<decltype(frontend::compat::includerOf(*includer.entry)), 1> includers;
  if (from)
    ++from;
  else if (includer.entry)
    includers.push_back(frontend::compat::includerOf(*includer.entry));

  // Clang 19 expects to have a record of the includer, which an untaken branch has not made.
  if (includer.entry)
    preprocessor.getHeaderSearchInfo().getFileInfo(*includer.entry);

  clang::ConstSearchDirIterator folder = nullptr;
  std::size_t earlierMessages = result.diagnostics.size();
  decltype(preprocessor.getFileManager().getOptionalFileRef(name)) entry;
  // -include looks in the working directory first.
  if (!includer.entry && !name.starts_with('/'))
    entry = preprocessor.getFileManager().getOptionalFileRef("./" + name);
  if (!entry)
    entry = preprocessor.getHeaderSearchInfo().LookupFile(
        name, {}, isAngled, from, &folder, includers, nullptr, nullptr, nullptr, nullptr, nullptr,
        nullptr, /*SkipCache=*/true);
  if (!entry || isCompilerHeaderPath(entry->getName()))
    return {};
  SourceFile &file = open(*entry);
  // That stops only the devices which take the branch.
  if (result.diagnostics.size() > earlierMessages)
    file.problem = "could not be read";
  result.diagnostics.resize(earlierMessages);
  return {&file, *entry, folder};
}

SourceFile &Headers::open(clang::FileEntryRef entry) {
  auto [known, isNew] = files.try_emplace(entry.getUniqueID());
  if (isNew) {
    auto text = preprocessor.getFileManager().getBufferForFile(entry.getName());
    known->second = scan(entry.getName(), text ? (*text)->getBuffer().str() : "");
    known->second.id = files.size();
  }
  return known->second;
}

} // namespace clc::embed
