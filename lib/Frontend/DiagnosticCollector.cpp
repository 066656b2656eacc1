#include "Frontend/DiagnosticCollector.h"

#include "Frontend/Compat.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Basic/SourceManagerInternals.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/ADT/SmallString.h>

#include <utility>

namespace clc::frontend {
namespace {

/// A precompiled header keeps the line markers of the predefined macros, but not that there are
/// any, so a -D would no longer be said to come from the command line.
void restoreLineMarkers(clang::SourceManager &sources) {
  for (const auto &[file, markers] : sources.getLineTable())
    const_cast<clang::SrcMgr::FileInfo &>(sources.getSLocEntry(file).getFile())
        .setHasLineDirectives();
}

class DiagnosticCollector final : public clang::DiagnosticConsumer {
public:
  DiagnosticCollector(clang::DiagnosticOptions &options, Diagnostics &diagnostics)
      : printer(stream, compat::passOptions(options)), diagnostics(diagnostics) {
    stream.enable_colors(true);
  }

  void BeginSourceFile(const clang::LangOptions &language,
                       const clang::Preprocessor *preprocessor) override {
    printer.BeginSourceFile(language, preprocessor);
  }

  void EndSourceFile() override { printer.EndSourceFile(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &info) override {
    DiagnosticConsumer::HandleDiagnostic(level, info);
    if (info.hasSourceManager() && info.getSourceManager().loaded_sloc_entry_size() > 0)
      restoreLineMarkers(info.getSourceManager());
    printer.HandleDiagnostic(level, info);

    Diagnostic &diagnostic = diagnostics.emplace_back();
    diagnostic.rendered = std::exchange(rendered, {});
    if (level < clang::DiagnosticsEngine::Error)
      diagnostic.severity =
          level == clang::DiagnosticsEngine::Warning ? Severity::Warning : Severity::Note;
    llvm::SmallString<128> message;
    info.FormatDiagnostic(message);
    diagnostic.message = message.str();

    if (!info.hasSourceManager() || info.getLocation().isInvalid())
      return;
    const clang::SourceManager &sources = info.getSourceManager();
    clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(info.getLocation()));
    if (place.isValid()) {
      diagnostic.file = place.getFilename();
      diagnostic.line = place.getLine();
      diagnostic.column = place.getColumn();
    }
  }

private:
  std::string rendered;
  llvm::raw_string_ostream stream{rendered};
  clang::TextDiagnosticPrinter printer;
  Diagnostics &diagnostics;
};

} // namespace

std::unique_ptr<clang::DiagnosticConsumer>
createDiagnosticCollector(clang::DiagnosticOptions &options, Diagnostics &diagnostics) {
  return std::make_unique<DiagnosticCollector>(options, diagnostics);
}

} // namespace clc::frontend
