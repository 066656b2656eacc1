#include "Driver/Embed/Headers.h"

#include "Support/Text.h"

#include <algorithm>
#include <filesystem>

namespace clc::embed {
namespace {

namespace fs = std::filesystem;

/// Stand-ins for the folders of headers that are not on disk.
const fs::path givenFolder = "/<given>";
const fs::path builtInFolder = "/<built-in>";

constexpr std::string_view specConstantHeader =
#include "SpecConstantHeader.inc"
    ;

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
    if (directive.empty() && line.tokens.empty())
      continue;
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

} // namespace

SourceFile scanFile(std::string_view path, std::string_view text) {
  SourceFile file = {.name = fs::path(path).filename(), .lines = splitLines(text)};
  studyConditionals(file);
  return file;
}

Headers::Headers(const Job &job) : job(job) {
  for (const TextFile &header : job.headers)
    inMemory.emplace((givenFolder / header.name).lexically_normal(), header.text);
  inMemory.emplace(builtInFolder / "clc-tools/spec_constant.h", specConstantHeader);

  folders.push_back(givenFolder);
  for (const auto *list : {&job.options.includeDirs, &job.options.systemIncludeDirs})
    folders.insert(folders.end(), list->begin(), list->end());
  folders.push_back(builtInFolder);
}

Found Headers::find(std::string_view spelling, const Found &includer, bool next) {
  bool quoted = spelling.starts_with('"');
  std::size_t end = spelling.find(quoted ? '"' : '>', 1);
  if (end == std::string_view::npos || !(quoted || spelling.starts_with('<')))
    return {};
  std::string name(spelling.substr(1, end - 1));
  std::ranges::replace(name, '\\', '/');

  auto lookIn = [&](const fs::path &folder, std::size_t nextFolder) {
    std::string path = folder / name;
    return Found{open(path), path, nextFolder};
  };
  Found found;
  fs::path beside = fs::path(includer.path).parent_path();
  // A given header wins over a file beside the source.
  bool isHidden = beside == fs::path(job.source.name).parent_path() &&
                  std::ranges::count(job.headers, name, &TextFile::name) > 0;
  if (quoted && !next && !isHidden)
    found = lookIn(beside, includer.nextFolder);
  for (std::size_t i = next ? includer.nextFolder : 0; !found.file && i < folders.size(); ++i)
    found = lookIn(folders[i], i + 1);
  return found;
}

const SourceFile *Headers::open(const std::string &path) {
  auto given = inMemory.find(fs::path(path).lexically_normal());
  std::error_code error;
  std::string key = given != inMemory.end()
                        ? given->first
                        : fs::canonical(fs::path(job.workingDirectory) / path, error).string();
  if (auto known = files.find(key); known != files.end())
    return &known->second;
  if (given != inMemory.end())
    return add(key, scanFile(path, given->second));
  if (error || !fs::is_regular_file(key, error))
    return nullptr;

  pathsRead.push_back(path);
  Result<std::string> text = readTextFile(key);
  SourceFile file = scanFile(path, text ? *text : "");
  if (!text)
    file.problem = "could not be read";
  return add(key, std::move(file));
}

const SourceFile *Headers::add(const std::string &key, SourceFile file) {
  file.id = files.size() + 1;
  return &files.emplace(key, std::move(file)).first->second;
}

} // namespace clc::embed
