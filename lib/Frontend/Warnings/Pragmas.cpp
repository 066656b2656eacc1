#include "Frontend/Warnings/Pragmas.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include <cstring>

namespace clc::frontend {
namespace {

/// Takes the place of our names, which Clang would complain of. No OpenCL program raises it.
constexpr llvm::StringLiteral harmlessWarning = "\"-Wobjc-root-class\"";

} // namespace

class WarningPragmas::Reader final : public clang::PPCallbacks {
public:
  Reader(clang::Preprocessor &preprocessor, WarningPragmas &pragmas)
      : preprocessor(preprocessor), pragmas(pragmas) {}

  /// Comes before Clang reads the pragma's words.
  void PragmaDirective(clang::SourceLocation, clang::PragmaIntroducerKind) override {
    named = {};
    const auto *lexer = static_cast<const clang::Lexer *>(preprocessor.getCurrentLexer());
    if (!lexer)
      return;
    const char *rest = lexer->getBufferLocation();
    if (!llvm::StringRef(rest, std::strcspn(rest, "\r\n")).contains("diagnostic"))
      return;
    llvm::SmallVector<clang::Token> words;
    do {
      preprocessor.LexUnexpandedToken(words.emplace_back());
      replaceOwnName(words.back());
    } while (!words.back().isOneOf(clang::tok::eod, clang::tok::eof));
    auto stream = std::make_unique<clang::Token[]>(words.size());
    llvm::copy(words, stream.get());
    preprocessor.EnterTokenStream(std::move(stream), words.size(), /*DisableMacroExpansion=*/true,
                                  /*IsReinject=*/false);
  }

  void PragmaDiagnostic(clang::SourceLocation place, llvm::StringRef,
                        clang::diag::Severity severity, llvm::StringRef flag) override {
    using enum clang::diag::Severity;
    for (const WarningKind &kind : ownWarnings)
      if (kind.name == named || flag == "-Weverything")
        current[kind.name] = severity >= Error     ? WarningLevel::Error
                             : severity == Warning ? WarningLevel::Warning
                                                   : WarningLevel::Off;
    noteChange(place);
  }

  void PragmaDiagnosticPush(clang::SourceLocation, llvm::StringRef) override {
    pushed.push_back(current);
  }

  void PragmaDiagnosticPop(clang::SourceLocation place, llvm::StringRef) override {
    if (pushed.empty())
      return;
    current = pushed.pop_back_val();
    noteChange(place);
  }

private:
  void replaceOwnName(clang::Token &word) {
    if (word.isNot(clang::tok::string_literal))
      return;
    std::string text = preprocessor.getSpelling(word);
    for (const WarningKind &kind : ownWarnings)
      if (text == "\"-W" + std::string(kind.name) + "\"") {
        named = kind.name;
        preprocessor.CreateString(harmlessWarning, word);
      }
  }

  void noteChange(clang::SourceLocation place) {
    if (!current.empty() || !pragmas.changes.empty())
      pragmas.changes.emplace_back(place, current);
  }

  clang::Preprocessor &preprocessor;
  WarningPragmas &pragmas;
  std::string_view named; ///< Our warning that the latest pragma names, or empty.
  Levels current;
  llvm::SmallVector<Levels, 2> pushed;
};

void WarningPragmas::watch(clang::Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<Reader>(preprocessor, *this));
}

std::optional<WarningLevel> WarningPragmas::levelAt(std::string_view name,
                                                    clang::SourceLocation place,
                                                    const clang::SourceManager &sources) const {
  if (place.isInvalid())
    return std::nullopt;
  for (const auto &[start, levels] : llvm::reverse(changes))
    if (sources.isBeforeInTranslationUnit(start, place)) {
      auto found = levels.find(name);
      return found == levels.end() ? std::nullopt : std::optional(found->second);
    }
  return std::nullopt;
}

bool WarningPragmas::turnsOn(std::string_view name) const {
  return llvm::any_of(changes, [&](const auto &change) {
    auto found = change.second.find(name);
    return found != change.second.end() && found->second != WarningLevel::Off;
  });
}

} // namespace clc::frontend
