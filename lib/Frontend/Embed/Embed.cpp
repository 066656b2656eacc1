#include "Frontend/Embed/Embed.h"

#include "Frontend/Embed/Flatten.h"
#include "Frontend/Instance.h"

#include <fmt/core.h>

namespace clc::frontend {
namespace {

class StartAction final : public clang::PreprocessorFrontendAction {
  void ExecuteAction() override {
    getCompilerInstance().getPreprocessor().IgnorePragmas();
    getCompilerInstance().getPreprocessor().EnterMainSourceFile();
  }
};

/// The preprocessed tokens of a job, one at a time.
class TokenStream {
public:
  TokenStream(const Job &job, const Files &files) : instance(job, files, messages) {
    instance.run(std::make_unique<StartAction>());
  }

  clang::Preprocessor &preprocessor() const { return instance.compiler.getPreprocessor(); }

  clang::Token next() const {
    clang::Token token;
    preprocessor().Lex(token);
    return token;
  }

  Diagnostics messages;

private:
  Instance instance;
};

/// For the options of this compile, at least; a device may take other branches.
Status checkAgreement(const Job &job, const TokenStream &original, const std::string &text,
                      bool stringsMayDiffer) {
  Job flat = job;
  flat.source.text = text;
  flat.headers.clear();
  for (auto list : {&CompileOptions::macros, &CompileOptions::includeDirs,
                    &CompileOptions::systemIncludeDirs, &CompileOptions::forcedIncludes})
    (flat.options.*list).clear();
  flat.options.warningFlags = {"-w"};
  JobResult unused;
  TokenStream embedded(flat, createFileSystem(flat, unused));

  auto refuse = [&](const clang::Token &token, const std::string &problem) {
    const clang::SourceManager &sources = original.preprocessor().getSourceManager();
    clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(token.getLocation()));
    Diagnostic error = inputError(place.getFilename(), "cannot embed the source: " + problem);
    error.line = place.getLine();
    error.column = place.getColumn();
    return error;
  };
  for (;;) {
    clang::Token token = original.next();
    std::string wanted = original.preprocessor().getSpelling(token);
    std::string found = embedded.preprocessor().getSpelling(embedded.next());
    if (!embedded.messages.empty())
      return refuse(token, embedded.messages.front().message);
    if (wanted != found && !(stringsMayDiffer && wanted.starts_with('"') && found.starts_with('"')))
      return refuse(token, fmt::format("'{:.40}' would be '{:.40}' on a device", wanted, found));
    if (token.is(clang::tok::eof))
      return ok();
  }
}

} // namespace

void embedSource(const Job &job, const Files &files, JobResult &result) {
  TokenStream original(job, files);
  embed::Headers headers(original.preprocessor(), result);
  Result<FlatSource> flat = embed::flatten(job, headers);
  if (!flat)
    return append(result.diagnostics, flat.diagnostics());
  // __FILE__ loses its folder on purpose, and the clock goes on.
  bool stringsMayDiffer = result.outputHasPaths || result.usedClock;
  append(result.diagnostics,
         checkAgreement(job, original, flat->text, stringsMayDiffer).diagnostics());
  result.flatSource = std::move(*flat);
}

} // namespace clc::frontend
