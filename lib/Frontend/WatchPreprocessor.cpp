#include "Frontend/WatchPreprocessor.h"

#include "Protocol/Job.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace clc::frontend {
namespace {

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
      : sources(preprocessor.getSourceManager()), result(result) {
    for (const char *name : {"__DATE__", "__TIME__", "__TIMESTAMP__"})
      clockMacros.push_back(preprocessor.getIdentifierInfo(name));
    for (const char *name : {"__FILE__", "__BASE_FILE__", "__FILE_NAME__"})
      pathMacros.push_back(preprocessor.getIdentifierInfo(name));
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override {
    result.usedClock |= llvm::is_contained(clockMacros, name.getIdentifierInfo());
    result.outputHasPaths |= llvm::is_contained(pathMacros, name.getIdentifierInfo());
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
  void notePath(std::string_view name) { result.spelledAbsolutePath |= name.starts_with('/'); }

  const clang::SourceManager &sources;
  JobResult &result;
  llvm::SmallVector<const clang::IdentifierInfo *, 3> clockMacros;
  llvm::SmallVector<const clang::IdentifierInfo *, 3> pathMacros;
};

} // namespace

void watchPreprocessor(clang::Preprocessor &preprocessor, JobResult &result) {
  using Signatures = std::pair<decltype(&clang::PPCallbacks::InclusionDirective),
                               decltype(&clang::PPCallbacks::HasInclude)>;
  preprocessor.addPPCallbacks(std::make_unique<Watcher<Signatures>>(preprocessor, result));
}

} // namespace clc::frontend
