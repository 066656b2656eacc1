#include "Frontend/Cures.h"

#include "Frontend/ExtraBuiltins.h"
#include "Frontend/Instance.h"
#include "Support/Text.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>

#include <map>

namespace clc::frontend {
namespace {

/// Each is a whole parse.
constexpr std::size_t mostTrials = 32;

using Features = std::vector<std::string_view>;
using Line = std::pair<std::string, unsigned>;

struct Outcome {
  Diagnostics diagnostics;
  /// Of the lines asked about, those that were parsed. An option mends nothing by having the
  /// preprocessor skip it.
  std::set<Line> parsed;
};

class TrialAction final : public clang::ASTFrontendAction {
public:
  TrialAction(const Diagnostics &errors, Outcome &outcome) : outcome(outcome) {
    for (const Diagnostic &error : errors)
      wanted.insert(error.line);
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &,
                                                        llvm::StringRef) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    compiler.getDiagnostics().setErrorLimit(0);
    compiler.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
    extraBuiltins = offerExtraBuiltins(compiler.getSema());
    compiler.getPreprocessor().setTokenWatcher([&](const clang::Token &token) {
      const clang::SourceManager &sources = compiler.getSourceManager();
      clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(token.getLocation()));
      // After a missing header, Clang reports nothing more.
      if (place.isValid() && wanted.contains(place.getLine()) &&
          !compiler.getDiagnostics().hasFatalErrorOccurred())
        outcome.parsed.emplace(place.getFilename(), place.getLine());
    });
    ASTFrontendAction::ExecuteAction();
  }

private:
  Outcome &outcome;
  std::set<unsigned> wanted;
  llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> extraBuiltins;
};

class Search {
public:
  Search(const Job &job, const Diagnostics &errors) : job(job), errors(errors) {
    using Names = std::vector<std::string>;
    const std::string &own = job.options.language;
    for (const Names &family :
         {Names{"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0"}, Names{"CLC++1.0", "CLC++2021"}})
      if (auto place = llvm::find(family, own); place != family.end())
        newer.assign(place + 1, family.end());
    for (const Feature &feature : allFeatures())
      if (!job.target.features.contains(feature.name))
        missing.push_back(feature.name);
  }

  /// Empty if there is none. A language alone goes before a feature, which may be a vendor's.
  std::string cureFor(const Diagnostic &error) {
    const std::string &own = job.options.language;
    if (!mends(error, newer.empty() ? own : newer.back(), missing))
      return "";
    if (std::string languages = languagesThatMend(error, {}); !languages.empty())
      return languages;
    bool keepsLanguage = mends(error, own, missing);
    Features features = fewestFeatures(error, keepsLanguage ? own : newer.back());
    std::string languages = keepsLanguage ? "" : languagesThatMend(error, features);
    if (features.empty() || trials.size() >= mostTrials)
      return "";
    std::string list = join({features.begin(), features.end()}, ",+");
    return fmt::format("-cl-ext=+{}{}{}{}", list, keepsLanguage ? "" : " and ", languages,
                       job.target.deviceName.empty()
                           ? ""
                           : fmt::format("; the feature is off for the device '{}'",
                                         printable(job.target.deviceName)));
  }

private:
  std::string languagesThatMend(const Diagnostic &error, const Features &features) {
    std::vector<std::string> options;
    for (const std::string &language : newer)
      if (options.size() < 2 && mends(error, language, features))
        options.push_back("-cl-std=" + language);
    return join(options, " or ");
  }

  /// By bisection: the last of the shortest run of features that mends the error is needed.
  Features fewestFeatures(const Diagnostic &error, const std::string &language) {
    Features needed;
    for (auto end = missing.begin() + missing.size();
         end != missing.begin() && !mends(error, language, needed);) {
      end = std::partition_point(missing.begin(), end - 1, [&](const std::string_view &last) {
        Features tried(std::as_const(missing).data(), &last + 1);
        llvm::append_range(tried, needed);
        return !mends(error, language, tried);
      });
      needed.insert(needed.begin(), *end);
    }
    return needed;
  }

  bool mends(const Diagnostic &error, const std::string &language, const Features &features) {
    if (language == job.options.language && features.empty())
      return false;
    std::pair key(language, features);
    if (!trials.contains(key) && trials.size() >= mostTrials)
      return false;
    auto [trial, isNew] = trials.try_emplace(std::move(key));
    Outcome &outcome = trial->second;
    if (isNew)
      parse(language, features, outcome);
    return outcome.parsed.contains({error.file, error.line}) &&
           llvm::none_of(outcome.diagnostics, [&](const Diagnostic &other) {
             return other.severity == Severity::Error && other.file == error.file &&
                    other.line == error.line && other.column == error.column;
           });
  }

  void parse(const std::string &language, const Features &features, Outcome &outcome) const {
    Job trial = job;
    trial.options.language = language;
    for (std::string_view feature : features) {
      enableFeature(trial.target.features, feature);
      enableParts(trial.target.features, feature);
    }
    JobResult unused;
    Instance(trial, createFileSystem(trial, unused), outcome.diagnostics)
        .run(std::make_unique<TrialAction>(errors, outcome));
  }

  const Job &job;
  const Diagnostics &errors;
  std::vector<std::string> newer;
  Features missing;
  std::map<std::pair<std::string, Features>, Outcome> trials;
};

/// Whether it is about a name or a feature. Others, such as of syntax, are not worth a parse.
bool mayHaveCure(const Diagnostic &error) {
  constexpr llvm::StringRef signs[] = {"undeclared",  "implicit declaration", "unknown type name",
                                       "no matching", "is ambiguous",         "require",
                                       "support",     "address space"};
  return error.severity == Severity::Error && error.line != 0 &&
         llvm::any_of(signs,
                      [&](auto sign) { return llvm::StringRef(error.message).contains(sign); });
}

} // namespace

void addCures(const Job &job, Diagnostics &diagnostics) {
  Diagnostics given = std::exchange(diagnostics, {});
  Search search(job, given);
  std::set<std::string> told;
  for (const Diagnostic &diagnostic : given) {
    diagnostics.push_back(diagnostic);
    std::string cure = mayHaveCure(diagnostic) ? search.cureFor(diagnostic) : "";
    if (!cure.empty() && told.insert(cure).second)
      diagnostics.push_back({.severity = Severity::Note,
                             .file = diagnostic.file,
                             .line = diagnostic.line,
                             .column = diagnostic.column,
                             .message = "this needs " + cure});
  }
}

} // namespace clc::frontend
