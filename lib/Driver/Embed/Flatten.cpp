#include "Driver/Embed/Flatten.h"

#include "Driver/Embed/Headers.h"
#include "Driver/Embed/Macros.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include <fmt/core.h>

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
SourceFile commandLineOf(const CompileOptions &options) {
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
  return scanFile("<command line>", text);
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

class Flattener {
public:
  explicit Flattener(const Job &job)
      : job(job), headers(job), commandLine(commandLineOf(job.options)) {}

  Result<FlatSource> run() {
    SourceFile source = scanFile(job.source.name, job.source.text);
    inlineFile({&commandLine});
    inlineFile({&source, job.source.name});
    if (failure)
      return inputError(job.source.name, "cannot embed the source: " + *failure);
    std::set<std::string> used = macros.reachableFrom(std::move(identifiers));
    return FlatSource{finish(used), used, headers.paths()};
  }

private:
  /// A branch of a conditional, or the whole text.
  struct Scope {
    bool isDead = false; ///< Within `#if 0`.
    /// Files that have been included whenever control gets here, and would now add nothing.
    /// Leaving them out keeps the text from growing exponentially.
    std::set<const SourceFile *> spent;
  };

  /// A #define in the output, which finish() may have to amend.
  struct Definition {
    std::size_t begin, end;
    std::string macro;
    unsigned number;
    unsigned nextLine;
    bool isOption;
  };

  bool inCondition() const { return scopes.size() > 1; }

  void enterScope(bool isDead = false) { scopes.push_back({isDead || scopes.back().isDead}); }

  /// What a guarded body includes has been included after it too, whether now or earlier.
  void leaveScope(bool isGuard = false) {
    if (isGuard)
      scopes[scopes.size() - 2].spent.merge(scopes.back().spent);
    scopes.pop_back();
  }

  void markLine(const SourceFile &file, unsigned number) {
    out += fmt::format("#line {} {}\n", number, quote(file.name));
  }

  void refuse(const std::string &reason) { out += fmt::format("#error {}\n", quote(reason)); }

  void inlineFile(const Found &found) {
    const SourceFile &file = *found.file;
    if (!file.problem.empty())
      return refuse(file.name + " " + file.problem);
    if (file.saysOnce) {
      out += fmt::format("#ifndef {}\n", onceGuardOf(file));
      enterScope();
    }
    markLine(file, 1);
    stack.push_back(&file);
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
      bool isInclude = directive == "include" || directive == "include_next";
      if (endsBranch)
        leaveScope(scopes.size() == outerScopes + 1 && ownsGuard(file));
      if (isInclude && !scopes.back().isDead) {
        include(line, found);
        addedLines = true;
      } else {
        copyLine(line, found);
        addedLines |= directive == "define"; // finish() may add some.
      }
      if (directive.starts_with("if") || (endsBranch && directive != "endif"))
        enterScope(directive == "if" && spell(line.tokens) == "0");
      // A device that skips a branch also skips the #line directives in it.
      if (addedLines && (isInclude || endsBranch))
        markLine(file, line.number + line.height);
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
    out.append(line.height, '\n');

    if (scopes.back().isDead || line.tokens.empty())
      return;
    const std::string &name = line.tokens[0].text;
    if (line.directive == "define") {
      definers[name].insert(found.file);
      definitions.push_back({begin, out.size(), name, macros.define(line.tokens, inCondition()),
                             line.number + line.height, found.file == &commandLine});
    } else if (line.directive == "undef") {
      undefine(name);
    } else {
      noteIdentifiers(line);
    }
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
      if (!token.isIdentifier())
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

  static bool isComputed(const Tokens &tokens) {
    return !tokens.empty() && tokens[0].isIdentifier();
  }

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
    std::vector<Candidate> result;
    for (Expansion &expansion : *expansions)
      if (Found found = headers.find(spell(expansion.tokens), includer, next); found.file)
        result.push_back({std::move(found), std::move(expansion.choices)});
    return result;
  }

  void include(const Line &line, const Found &includer) {
    auto options = candidates(line.tokens, includer, line.directive == "include_next");
    if (options.size() == 1 && options[0].choices.empty())
      return includeFile(options[0].found);
    if (options.empty() && !isComputed(line.tokens)) {
      out += line.text + "\n"; // The device's compiler may have a header of that name.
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
    markLine(*includer.file, line.number);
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

  void includeFile(const Found &found) {
    const SourceFile *file = found.file;
    if (std::ranges::any_of(scopes, [&](const Scope &scope) { return scope.spent.contains(file); }))
      return confirmIncluded(*file);
    auto nesting = std::ranges::count(stack, file);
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
    for (const Definition &d : definitions) {
      // An option that only helps to name headers tends to hold a folder of this machine.
      bool dropValue = d.isOption && inIncludes.contains(d.macro) && !used.contains(d.macro);
      text.append(out, copied, (dropValue ? d.begin : d.end) - copied);
      copied = d.end;
      if (dropValue)
        text += fmt::format("#define {}\n", d.macro);
      if (witnessed.contains(d.macro))
        text += fmt::format("#undef {0}\n#define {0} {1}\n#line {2}\n", witnessOf(d.macro),
                            d.number, d.nextLine);
    }
    return text.append(out, copied);
  }

  const Job &job;
  Headers headers;
  const SourceFile commandLine;
  Macros macros;
  std::string out;
  std::optional<std::string> failure;

  std::vector<Scope> scopes = {{}};
  std::vector<const SourceFile *> stack;
  std::vector<Definition> definitions;
  std::map<std::string, std::set<const SourceFile *>> definers;
  std::set<std::string> undefined;
  std::set<std::string> identifiers;
  std::set<std::string> namesInIncludes;
  std::set<std::string> witnessed;
};

} // namespace

Result<FlatSource> flatten(const Job &job) { return Flattener(job).run(); }

} // namespace clc::embed
