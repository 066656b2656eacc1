#include "Frontend/UsedNames.h"

#include "Frontend/FileSystem.h"
#include "runtime/format/MacroMark.h"

#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringMap.h>

#include <set>

namespace clc::frontend {
namespace {

/// The parser sees only what is left after expansion, and nothing of conditions.
class Collector final : public clang::PPCallbacks {
public:
  Collector(clang::Preprocessor &preprocessor, UsedNames &names)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()), names(names) {}

  void add(const clang::Token &token) {
    const clang::IdentifierInfo *name = token.isAnnotation() ? nullptr : token.getIdentifierInfo();
    if (name && !names.contains(name) && isOfProgram(token.getLocation()))
      names.insert(name);
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                    clang::SourceRange, const clang::MacroArgs *arguments) override {
    add(name);
    const clang::MacroInfo &macro = *definition.getMacroInfo();
    if (!expanded.contains(&macro) && isOfProgram(name.getLocation())) {
      expanded.insert(&macro);
      for (const clang::Token &token : macro.tokens())
        if (!llvm::is_contained(macro.params(), token.getIdentifierInfo()))
          add(token);
    }
    for (unsigned i = 0; arguments && i < arguments->getNumMacroArguments(); ++i)
      for (const clang::Token *token = arguments->getUnexpArgument(i);
           token->isNot(clang::tok::eof); ++token)
        if (token->getLocation().isFileID())
          add(*token);
  }

  void Defined(const clang::Token &name, const clang::MacroDefinition &,
               clang::SourceRange) override {
    add(name);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &name,
             const clang::MacroDefinition &) override {
    add(name);
  }
  void Ifndef(clang::SourceLocation, const clang::Token &name,
              const clang::MacroDefinition &) override {
    add(name);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(clang::SourceLocation, const clang::Token &name,
               const clang::MacroDefinition &) override {
    add(name);
  }
  void Elifndef(clang::SourceLocation, const clang::Token &name,
                const clang::MacroDefinition &) override {
    add(name);
  }
  void If(clang::SourceLocation directive, clang::SourceRange, ConditionValueKind) override {
    addRestOfLine(directive);
  }
  void Elif(clang::SourceLocation directive, clang::SourceRange, ConditionValueKind value,
            clang::SourceLocation) override {
    if (value != CVK_NotEvaluated)
      addRestOfLine(directive);
  }

private:
  /// The built-in headers may have been precompiled, which must not change the output.
  bool isOfProgram(clang::SourceLocation place) const {
    place = sources.getExpansionLoc(place);
    return sources.getFileID(place) != preprocessor.getPredefinesFileID() &&
           !sources.getFilename(place).contains(builtinFolder);
  }

  void addRestOfLine(clang::SourceLocation directive) {
    auto [file, offset] = sources.getDecomposedLoc(directive);
    llvm::StringRef text = sources.getBufferData(file);
    clang::Lexer lexer(sources.getLocForStartOfFile(file), preprocessor.getLangOpts(), text.begin(),
                       text.begin() + offset, text.end());
    clang::Token token;
    lexer.LexFromRawLexer(token);
    for (;;) {
      lexer.LexFromRawLexer(token);
      if (token.isAtStartOfLine() || token.is(clang::tok::eof))
        return;
      if (token.is(clang::tok::raw_identifier) && preprocessor.LookUpIdentifierInfo(token))
        add(token);
    }
  }

  clang::Preprocessor &preprocessor;
  const clang::SourceManager &sources;
  UsedNames &names;
  llvm::DenseSet<const clang::MacroInfo *> expanded;
};

} // namespace

TokenWatcher collectUsedNames(clang::Preprocessor &preprocessor, UsedNames &names,
                              TokenWatcher next) {
  auto owned = std::make_unique<Collector>(preprocessor, names);
  Collector &collector = *owned;
  preprocessor.addPPCallbacks(std::move(owned));
  return [&collector, next = std::move(next)](const clang::Token &token) {
    collector.add(token);
    if (next)
      next(token);
  };
}

std::optional<std::string> markUsedNames(const UsedNames &names,
                                         std::span<const std::string> macros) {
  constexpr std::size_t longestString = 250000;
  llvm::StringMap<std::string> given;
  for (llvm::StringRef option : macros) {
    llvm::StringRef definition = option.drop_front(2);
    // A module must not depend on the folder in which it was made.
    bool isPath = std::string_view(definition.split('=').second.ltrim("\"<")).starts_with('/');
    given[definition.substr(0, definition.find_first_of("=("))] =
        option[1] == 'U' || isPath ? "" : definition.str() + (definition.contains('=') ? "" : "=1");
  }

  std::set<std::string> marks;
  auto addMark = [&](llvm::StringRef text) {
    std::string mark(MacroMarkLength, ' ');
    clc_macro_mark(text.data(), text.size(), mark.data());
    marks.insert(std::move(mark));
  };
  for (const clang::IdentifierInfo *name : names) {
    addMark(name->getName());
    if (std::string definition = given.lookup(name->getName()); !definition.empty())
      addMark(definition);
  }
  std::string text = CLC_MACRO_MARKS_PREFIX;
  for (const std::string &mark : marks)
    text += mark;
  return text.size() <= longestString ? std::optional(text) : std::nullopt;
}

} // namespace clc::frontend
