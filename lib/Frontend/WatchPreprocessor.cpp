#include "Frontend/WatchPreprocessor.h"

#include "Worker/Job.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace clc::frontend {
namespace {

/// Keywords and builtins that make a string from a path, or from the name of an unnamed type, which
/// holds one. The output need not show the string: its size or one character may be all that's
/// used.
constexpr const char *pathBuiltins[] = {"__builtin_FILE", "__builtin_source_location",
                                        "__builtin_dump_struct", "__builtin_annotation"};
/// In C++, a function's name can hold that of a type.
constexpr const char *functionNameBuiltins[] = {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__",
                                                "__builtin_FUNCTION"};
/// These use paths too: `#pragma GCC dependency`, `#embed` and the attribute. Clang's table of
/// identifiers has them only if the source does.
constexpr const char *pathWords[] = {"dependency", "embed", "annotate", "__annotate__"};

template <typename Signature>
class Watcher;

/// The parameters after an included file's name differ in nearly every version of Clang, so they
/// are taken from the base class's own declarations.
template <typename... IncludeRest, typename... QueryRest>
class Watcher<
    std::pair<void (clang::PPCallbacks::*)(clang::SourceLocation, const clang::Token &,
                                           llvm::StringRef, IncludeRest...),
              void (clang::PPCallbacks::*)(clang::SourceLocation, llvm::StringRef, QueryRest...)>>
    final : public clang::PPCallbacks {
public:
  Watcher(clang::Preprocessor &preprocessor, JobResult &result)
      : sources(preprocessor.getSourceManager()), identifiers(preprocessor.getIdentifierTable()),
        embedQuery(preprocessor.getIdentifierInfo("__has_embed")), result(result) {
    for (const char *name : {"__DATE__", "__TIME__", "__TIMESTAMP__"})
      clockMacros.push_back(preprocessor.getIdentifierInfo(name));
    for (const char *name : {"__FILE__", "__BASE_FILE__", "__FILE_NAME__"})
      pathMacros.push_back(preprocessor.getIdentifierInfo(name));
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override {
    result.usedClock |= llvm::is_contained(clockMacros, name.getIdentifierInfo());
    result.outputHasPaths |= llvm::is_contained(pathMacros, name.getIdentifierInfo());
    result.dependsOnExactPaths |= name.getIdentifierInfo() == embedQuery;
  }

  /// SOURCE_DATE_EPOCH makes ordinary macros of the clock's, and a new definition is compared with
  /// the old one for a warning.
  void MacroDefined(const clang::Token &name, const clang::MacroDirective *directive) override {
    if (!llvm::is_contained(clockMacros, name.getIdentifierInfo()) || !directive->getPrevious())
      return;
    const clang::MacroInfo *old = directive->getPrevious()->getMacroInfo();
    result.usedClock |= old && !old->isBuiltinMacro();
  }

  void EndOfMainFile() override {
    for (const char *word : pathWords)
      result.dependsOnExactPaths |= identifiers.find(word) != identifiers.end();
  }

  void InclusionDirective(clang::SourceLocation place, const clang::Token &, llvm::StringRef name,
                          IncludeRest...) override {
    // That is where -include puts its lines.
    if (!sources.isWrittenInBuiltinFile(place))
      notePath(name);
  }

  void HasInclude(clang::SourceLocation, llvm::StringRef name, QueryRest...) override {
    notePath(name);
  }

  void FileChanged(clang::SourceLocation place, FileChangeReason, clang::SrcMgr::CharacteristicKind,
                   clang::FileID) override {
    const clang::SrcMgr::SLocEntry &entry = sources.getSLocEntry(sources.getFileID(place));
    if (entry.isFile() && entry.getFile().hasLineDirectives())
      notePath(sources.getPresumedLoc(place).getFilename());
  }

private:
  void notePath(std::string_view name) { result.dependsOnExactPaths |= name.starts_with('/'); }

  const clang::SourceManager &sources;
  const clang::IdentifierTable &identifiers;
  const clang::IdentifierInfo *embedQuery;
  JobResult &result;
  llvm::SmallVector<const clang::IdentifierInfo *, 3> clockMacros;
  llvm::SmallVector<const clang::IdentifierInfo *, 3> pathMacros;
};

void watchTokens(clang::Preprocessor &preprocessor, JobResult &result, TokenWatcher next) {
  llvm::SmallVector<const clang::IdentifierInfo *, 8> builtins;
  for (const char *name : pathBuiltins)
    builtins.push_back(preprocessor.getIdentifierInfo(name));
  if (preprocessor.getLangOpts().CPlusPlus)
    for (const char *name : functionNameBuiltins)
      builtins.push_back(preprocessor.getIdentifierInfo(name));

  preprocessor.setTokenWatcher(
      [builtins, &result, next = std::move(next)](const clang::Token &token) {
        if (const auto *word = token.isAnnotation() ? nullptr : token.getIdentifierInfo())
          result.dependsOnExactPaths |= llvm::is_contained(builtins, word);
        if (next)
          next(token);
      });
}

} // namespace

void watchPreprocessor(clang::Preprocessor &preprocessor, JobResult &result, TokenWatcher next) {
  using Signatures = std::pair<decltype(&clang::PPCallbacks::InclusionDirective),
                               decltype(&clang::PPCallbacks::HasInclude)>;
  preprocessor.addPPCallbacks(std::make_unique<Watcher<Signatures>>(preprocessor, result));
  watchTokens(preprocessor, result, std::move(next));
}

} // namespace clc::frontend
