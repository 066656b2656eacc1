#include "Frontend/Embed/Flatten.h"

#include "Frontend/Embed/Conditions.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include <fmt/core.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace clc::embed {
namespace {

/// How often a file without a guard is inlined into itself. Only the device knows where such a
/// recursion ends.
constexpr int recursionLimit = 3;
constexpr std::size_t includeDepthLimit = 200; // As in Clang.

std::string quote(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '_');
  return '"' + text + '"';
}

/// The directives that -D and -U stand for.
std::string commandLineOf(const CompileOptions &options) {
  std::string text;
  for (const std::string &option : options.macros) {
    std::string macro = option.substr(2, option.find_first_of("\r\n") - 2);
    if (option.starts_with("-U"))
      text += fmt::format("#undef {}\n", macro);
    else if (std::size_t equals = macro.find('='); equals != std::string::npos)
      text += fmt::format("#define {}\n", macro.replace(equals, 1, " "));
    else
      text += fmt::format("#define {} 1\n", macro);
    // Otherwise the next option would continue this line.
    if (trim(macro).ends_with('\\'))
      text += '\n';
  }
  for (const std::string &path : options.forcedIncludes)
    text += fmt::format("#include \"{}\"\n", path);
  return text;
}

/// Whether it is one of Clang's headers, which the worker has built in and a device may have.
bool isCompilerHeader(std::string_view spelling) {
  constexpr std::string_view names[] = {"opencl-c.h", "stdbool.h", "stddef.h", "stdint.h"};
  return spelling.size() > 2 &&
         std::ranges::count(names, spelling.substr(1, spelling.size() - 2)) > 0;
}

/// The name of a macro that holds the number of the definition that `macro` has on the device.
std::string witnessOf(const std::string &macro) { return "__CLC_DEFINITION_OF_" + macro; }

std::string onceGuardOf(const SourceFile &file) { return fmt::format("__CLC_ONCE_{}", file.id); }

std::int64_t heightOf(const Line &line) { return 1 + std::ranges::count(line.text, '\n'); }

// The logic of values that may be unknown.

std::optional<bool> negated(std::optional<bool> value) {
  return value ? std::optional(!*value) : std::nullopt;
}

std::optional<bool> both(std::optional<bool> first, std::optional<bool> second) {
  if (first == false || second == false)
    return false;
  return first && second ? std::optional(true) : std::nullopt;
}

class Flattener {
public:
  Flattener(const Job &job, Headers &headers)
      : job(job), headers(headers),
        commandLine(headers.scan("<command line>", commandLineOf(job.options))) {}

  Result<FlatSource> run() {
    if (!job.options.language.starts_with("CLC++"))
      ruledOut.insert("__cplusplus");
    inlineFile({&commandLine});
    inlineFile(headers.mainFile());
    std::set<std::string> used = macros.reachableFrom(std::move(identifiers));
    if (!failure && hasGuessedLines && used.contains("__LINE__"))
      failure = "__LINE__ can't be kept right after an #include, where a #line before it is "
                "conditional or made by a macro";
    if (failure)
      return inputError(job.source.name, "cannot embed the source: " + *failure);
    return FlatSource{finish(used), used.contains("__spirv_SpecConstant"), used.contains("inline")};
  }

private:
  /// A branch of a conditional, or the whole text.
  struct Scope {
    bool isDead = false;                ///< Within `#if 0`.
    std::optional<bool> isTaken = true; ///< Nothing if that depends on the build.
    /// Whether a device that comes to the conditional takes this branch or an earlier one.
    std::optional<bool> isSettled;
    /// Files that have been included whenever control gets here, and would now add nothing.
    /// Leaving them out keeps the text from growing exponentially.
    std::set<const SourceFile *> spent;
  };

  /// A #define, or a push or pop of a macro, in the output. finish() may have to amend it.
  struct Change {
    std::size_t begin, end;
    std::string macro;
    std::string ofWitness; ///< The directives that do the same to the macro's witness.
    bool isOption;
  };

  /// A file that is being copied, with the name and numbering that its own #line directives give.
  struct OpenFile {
    const SourceFile *file;
    std::string name;
    std::int64_t lineOffset = 0;
    std::size_t scopesAtLine = 0; ///< How many were open at its last #line.
    bool isOffsetKnown = true;
  };

  bool inCondition() const { return scopes.size() > 1; }

  void enterScope(std::optional<bool> holds = std::nullopt, bool isDead = false) {
    const Scope &outer = scopes.back();
    scopes.push_back({isDead || outer.isDead, both(outer.isTaken, holds)});
  }

  /// `isSettled` is that of the branch before, if there is one.
  void enterBranch(const Line &line, std::optional<bool> isSettled) {
    const std::string &directive = line.directive;
    Tokens condition = directive == "else" ? Tokens{{"1"}} : line.tokens;
    if (directive.ends_with("def"))
      condition.insert(condition.begin(), {"defined", true, true});
    if (directive.ends_with("ndef"))
      condition.insert(condition.begin(), {"!"});
    std::optional<bool> holds;
    if (!hasForeignMacros)
      holds = evaluate(condition, reachedMacros, ruledOut);
    enterScope(both(negated(isSettled), holds), directive == "if" && spell(line.tokens) == "0");
    scopes.back().isSettled = negated(both(negated(isSettled), negated(holds)));
  }

  /// What a guarded body includes has been included after it too, whether now or earlier.
  void leaveScope(bool isGuard = false) {
    if (isGuard)
      scopes[scopes.size() - 2].spent.merge(scopes.back().spent);
    scopes.pop_back();
  }

  std::string lineMark(unsigned number) const {
    return fmt::format("#line {} {}\n", number + stack.back().lineOffset, quote(stack.back().name));
  }

  void markLine(unsigned number) {
    hasGuessedLines |= !stack.back().isOffsetKnown;
    out += lineMark(number);
  }

  /// Takes `#line 7 "name"` and `# 7 "name"`.
  void renumber(const Line &line) {
    Tokens operands = line.tokens;
    if (line.directive != "line")
      operands.insert(operands.begin(), {line.directive});
    OpenFile &open = stack.back();
    auto number = operands.empty() ? std::nullopt : parseUnsigned(operands[0].text);
    open.isOffsetKnown = number.has_value();
    open.scopesAtLine = scopes.size();
    if (number)
      open.lineOffset = static_cast<std::int64_t>(*number) - line.number - heightOf(line);
    if (operands.size() > 1 && operands[1].text.starts_with('"'))
      open.name = llvm::sys::path::filename(llvm::StringRef(operands[1].text).trim('"'));
  }

  void refuse(const std::string &reason) { out += fmt::format("#error {}\n", quote(reason)); }

  void inlineFile(const Found &found) {
    const SourceFile &file = *found.file;
    if (!file.problem.empty())
      return refuse(file.name + " " + file.problem);
    if (file.saysOnce) {
      out += fmt::format("#ifndef {}\n", onceGuardOf(file));
      enterScope(inlined.insert(&file).second ? std::optional(true) : std::nullopt);
    }
    // One with a value is a default, which a build may override.
    if (std::ranges::any_of(file.lines, [&](const Line &line) {
          return line.directive == "define" && spell(line.tokens) == file.guard;
        }))
      ruledOut.insert(file.guard);
    stack.push_back({&file, file.name});
    if (!file.lines.empty())
      markLine(file.lines.front().number);
    copyLines(found);
    stack.pop_back();
    if (file.saysOnce) {
      out += "#endif\n";
      leaveScope(file.alwaysOnce);
    }
    if (file.alwaysOnce || (!file.guard.empty() && !undefined.contains(file.guard)))
      scopes.back().spent.insert(&file);
  }

  void copyLines(const Found &found) {
    const SourceFile &file = *found.file;
    std::size_t outerScopes = scopes.size();
    bool addedLines = false;
    for (const Line &line : file.lines) {
      if (out.size() > limits::sourceSize)
        failure = fmt::format("with its headers it is larger than the limit of {} MiB",
                              limits::sourceSize / limits::mebibyte);
      if (failure)
        return;
      const std::string &directive = line.directive;
      bool endsBranch =
          directive == "endif" || directive == "else" || directive.starts_with("elif");
      bool isInclude =
          directive == "include" || directive == "include_next" || directive == "import";
      std::optional<bool> isSettled = endsBranch ? scopes.back().isSettled : false;
      if (endsBranch) {
        leaveScope(scopes.size() == outerScopes + 1 && ownsGuard(file));
        stack.back().isOffsetKnown &= stack.back().scopesAtLine <= scopes.size();
      }
      if (isInclude && !scopes.back().isDead) {
        include(line, found);
        addedLines = true;
      } else {
        copyLine(line, found);
        addedLines |= directive == "define" || directive == "pragma"; // finish() may add some.
      }
      if (directive.starts_with("if") || (endsBranch && directive != "endif"))
        enterBranch(line, isSettled);
      // A device that skips a branch also skips the #line directives in it.
      if (addedLines && (isInclude || endsBranch) && &line != &file.lines.back())
        markLine(line.next);
    }
  }

  /// Whether the file's guard can only have been defined by including the file.
  bool ownsGuard(const SourceFile &file) {
    return !file.guard.empty() && definers[file.guard] == std::set{&file};
  }

  void copyLine(const Line &line, const Found &found) {
    std::size_t begin = out.size();
    if (line.directive == "pragma" && spell(line.tokens) == "once")
      out += "#define " + onceGuardOf(*found.file);
    else if (line.text.find("__has_include") != std::string::npos && !line.directive.empty())
      out += fmt::format("#{} {}", line.directive, spell(answerHasInclude(line.tokens, found)));
    else
      out += line.text;
    out.append(line.next - line.number - std::count(out.begin() + begin, out.end(), '\n'), '\n');

    if (scopes.back().isDead)
      return;
    if (line.directive == "line" || parseUnsigned(line.directive))
      renumber(line);
    if (line.tokens.empty())
      return;
    const std::string &name = line.tokens[0].text;
    if (scopes.back().isTaken != false)
      noteReachedMacro(line);
    if (line.directive == "define") {
      definers[name].insert(found.file);
      std::string ofWitness = fmt::format("#undef {0}\n#define {0} {1}\n", witnessOf(name),
                                          macros.define(line.tokens, inCondition()));
      changes.push_back(
          {begin, out.size(), name, ofWitness + lineMark(line.next), found.file == &commandLine});
    } else if (line.directive == "pragma" && line.tokens.size() == 4 &&
               (name == "push_macro" || name == "pop_macro")) {
      std::string macro = llvm::StringRef(line.tokens[2].text).trim('"').str();
      if (name == "pop_macro")
        macros.pop(macro);
      std::string ofWitness = fmt::format("#pragma {}(\"{}\")\n", name, witnessOf(macro));
      changes.push_back({begin, out.size(), macro, ofWitness + lineMark(line.next), false});
    } else if (line.directive == "undef") {
      undefine(name);
    } else {
      noteIdentifiers(line);
    }
  }

  void noteReachedMacro(const Line &line) {
    bool isConditional = !scopes.back().isTaken;
    if (line.directive == "undef" && !isConditional)
      ruledOut.insert(line.tokens[0].text);
    if (line.directive == "define")
      reachedMacros.define(line.tokens, isConditional);
    else if (line.directive == "undef")
      reachedMacros.undefine(line.tokens[0].text, isConditional);
    else if (line.text.find("pop_macro") != std::string::npos)
      hasForeignMacros = true;
  }

  void undefine(const std::string &name) {
    macros.undefine(name, inCondition());
    undefined.insert(name);
    for (const SourceFile *file : definers[name])
      if (file->guard == name && !file->alwaysOnce)
        for (Scope &scope : scopes)
          scope.spent.erase(file);
  }

  /// Leaves out the names of which the line only asks whether they are defined.
  void noteIdentifiers(const Line &line) {
    bool isTested = line.directive.ends_with("def");
    for (const Token &token : line.tokens) {
      if (!token.isIdentifier)
        continue;
      if (!isTested)
        identifiers.insert(token.text);
      isTested = token.text == "defined";
    }
  }

  /// The device has none of our files, so the answers must come from here.
  Tokens answerHasInclude(Tokens tokens, const Found &includer) {
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
      bool next = tokens[i].text == "__has_include_next";
      if ((!next && tokens[i].text != "__has_include") || tokens[i + 1].text != "(")
        continue;
      std::size_t end = i + 2;
      for (int depth = 1; end < tokens.size() && depth > 0; ++end)
        depth += (tokens[end].text == "(") - (tokens[end].text == ")");
      if (end == i + 2)
        break;
      Tokens operand(tokens.begin() + i + 2, tokens.begin() + end - 1);
      bool isFound = !candidates(operand, includer, next).empty();
      if (!isFound && isCompilerHeader(spell(operand)))
        continue;
      tokens[i] = {isFound ? "1" : "0", true};
      tokens.erase(tokens.begin() + i + 1, tokens.begin() + end);
    }
    return tokens;
  }

  static bool isComputed(const Tokens &tokens) { return !tokens.empty() && tokens[0].isIdentifier; }

  struct Candidate {
    Found found;
    std::map<std::string, unsigned> choices;
  };

  /// The headers that the operand of an include may name.
  std::vector<Candidate> candidates(const Tokens &operand, const Found &includer, bool next) {
    std::optional<std::vector<Expansion>> expansions = {{{operand}}};
    if (spell(operand) == "__FILE__")
      return {{includer}};
    if (isComputed(operand)) {
      expansions = macros.expand(operand);
      for (const Token &token : operand)
        namesInIncludes.insert(token.text);
    }
    if (!expansions) {
      failure = fmt::format("'{}' has too many expansions", printable(spell(operand)));
      return {};
    }
    if (auto reached = reachedMacros.expand(operand);
        reached && isComputed(operand) && !hasForeignMacros && scopes.back().isTaken != false)
      std::erase_if(*expansions, [&](const Expansion &expansion) {
        return std::ranges::none_of(*reached, [&](const Expansion &other) {
          return spell(other.tokens) == spell(expansion.tokens);
        });
      });
    std::vector<Candidate> result;
    for (Expansion &expansion : *expansions)
      if (Found found = headers.find(spell(expansion.tokens), includer, next); found.file)
        result.push_back({found, std::move(expansion.choices)});
    return result;
  }

  void include(const Line &line, const Found &includer) {
    auto options = candidates(line.tokens, includer, line.directive == "include_next");
    if (!options.empty() && scopes.back().isTaken == false) {
      markLine(line.number);
      return refuse(
          "this header is not embedded, as the options of the compile rule out its branch");
    }
    if (options.size() == 1 && options[0].choices.empty())
      return line.directive == "import" ? importFile(options[0].found)
                                        : includeFile(options[0].found);
    if (options.empty() && !isComputed(line.tokens)) {
      out += line.text + "\n"; // The device's compiler may have a header of that name.
      hasForeignMacros |= scopes.back().isTaken != false;
      return;
    }
    out += "#if 0\n";
    for (const Candidate &candidate : options) {
      out += fmt::format("#elif {}\n", conditionFor(candidate));
      enterScope();
      includeFile(candidate.found);
      leaveScope();
    }
    out += "#else\n";
    markLine(line.number);
    refuse("the header that this line names was not found when the source was embedded");
    out += "#endif\n";
  }

  std::string conditionFor(const Candidate &candidate) {
    std::string condition = "1";
    for (const auto &[macro, number] : candidate.choices) {
      witnessed.insert(macro);
      condition +=
          number == 0 ? fmt::format(" && !defined({})", macro)
                      : fmt::format(" && defined({}) && {} == {}", macro, witnessOf(macro), number);
    }
    return condition;
  }

  /// A device that itself defines some header's guard skips what that header includes.
  void confirmIncluded(const SourceFile &file) {
    out += fmt::format("#if !defined({}) && !defined({})\n", onceGuardOf(file),
                       file.guard.empty() ? onceGuardOf(file) : file.guard);
    refuse(file.name + " is embedded only within a header that was skipped");
    out += "#endif\n";
  }

  void importFile(const Found &found) {
    out += fmt::format("#ifndef __CLC_IMPORTED_{0}\n#define __CLC_IMPORTED_{0}\n", found.file->id);
    enterScope();
    includeFile(found);
    leaveScope();
    out += "#endif\n";
  }

  void includeFile(const Found &found) {
    const SourceFile *file = found.file;
    if (std::ranges::any_of(scopes, [&](const Scope &scope) { return scope.spent.contains(file); }))
      return confirmIncluded(*file);
    auto nesting = std::ranges::count(stack, file, &OpenFile::file);
    bool isGuarded = file->alwaysOnce || (ownsGuard(*file) && !undefined.contains(file->guard));
    if (nesting > 0 && isGuarded)
      return;
    if (nesting > recursionLimit || stack.size() > includeDepthLimit)
      return refuse(file->name + " is nested too deeply for embedded source");
    inlineFile(found);
  }

  std::string finish(const std::set<std::string> &used) const {
    std::set<std::string> inIncludes = macros.reachableFrom(namesInIncludes);
    std::string text;
    std::size_t copied = 0;
    for (const Change &d : changes) {
      // An option that only helps to name headers tends to hold a folder of this machine.
      bool dropValue = d.isOption && inIncludes.contains(d.macro) && !used.contains(d.macro);
      text.append(out, copied, (dropValue ? d.begin : d.end) - copied);
      copied = d.end;
      if (dropValue)
        text += fmt::format("#define {}\n", d.macro);
      if (witnessed.contains(d.macro))
        text += d.ofWitness;
    }
    return text.append(out, copied);
  }

  const Job &job;
  Headers &headers;
  const SourceFile commandLine;
  Macros macros;
  Macros reachedMacros; ///< Without those of the branches that no build takes.
  /// Macros that neither a driver nor an application's options define.
  std::set<std::string> ruledOut = {"_MSC_VER", "__CUDACC__", "__HIPCC__", "__METAL_VERSION__"};
  bool hasForeignMacros = false; ///< Any macro may have changed in a way that is not followed.
  std::set<const SourceFile *> inlined;
  std::string out;
  std::optional<std::string> failure;

  std::vector<Scope> scopes = {{}};
  std::vector<OpenFile> stack;
  bool hasGuessedLines = false;
  std::vector<Change> changes;
  std::map<std::string, std::set<const SourceFile *>> definers;
  std::set<std::string> undefined;
  std::set<std::string> identifiers;
  std::set<std::string> namesInIncludes;
  std::set<std::string> witnessed;
};

} // namespace

Result<FlatSource> flatten(const Job &job, Headers &headers) {
  return Flattener(job, headers).run();
}

} // namespace clc::embed
