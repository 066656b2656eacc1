#include "Frontend/Preprocess.h"

#include "Frontend/Instance.h"
#include "Frontend/WatchPreprocessor.h"

#include <clang/Frontend/PreprocessorOutputOptions.h>
#include <clang/Frontend/Utils.h>

namespace clc::frontend {
namespace {

class PreprocessAction final : public clang::PreprocessorFrontendAction {
public:
  PreprocessAction(JobResult &result, bool keepsText) : result(result), keepsText(keepsText) {}

  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    watchPreprocessor(compiler.getPreprocessor(), result);
    clang::PreprocessorOutputOptions options;
    options.ShowCPP = true;
    llvm::raw_string_ostream text(result.output);
    clang::DoPrintPreprocessedInput(compiler.getPreprocessor(), keepsText ? &text : &llvm::nulls(),
                                    options);
  }

private:
  JobResult &result;
  bool keepsText;
};

} // namespace

void preprocess(const Job &job, const Files &files, JobResult &result) {
  bool keepsText = job.options.output == OutputKind::Preprocessed;
  Instance(job, files, result.diagnostics)
      .run(std::make_unique<PreprocessAction>(result, keepsText));
}

} // namespace clc::frontend
