#include "Pipeline/Pipeline.h"

#include "Backend/SPIRV/Finish.h"
#include "Backend/SPIRV/LargeTables.h"
#include "Backend/SPIRV/Legalize/Order.h"
#include "Backend/SPIRV/ReadBack.h"
#include "Backend/SPIRV/Translate.h"
#include "Frontend/Cures.h"
#include "Frontend/EditorFlags.h"
#include "Frontend/Embed/Embed.h"
#include "Frontend/Preprocess.h"
#include "Frontend/TranslationUnit.h"
#include "Frontend/Warnings/Warnings.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Growth.h"
#include "Support/Switches.h"
#include "Transforms/Compat.h"
#include "Transforms/Kernel.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/raw_ostream.h>

namespace clc {
namespace {

using transforms::Stage;

std::string writeIr(const llvm::Module &module, OutputKind kind) {
  std::string output;
  llvm::raw_string_ostream stream(output);
  if (kind == OutputKind::LlvmBitcode)
    llvm::WriteBitcodeToFile(module, stream);
  else
    module.print(stream, nullptr);
  return output;
}

class Pipeline {
public:
  Pipeline(const Job &job, const StageCallback &enterStage, JobResult &result)
      : job(job), enterStage(enterStage), result(result),
        files(frontend::createFileSystem(job, result)) {
    transforms::compat::choosePointerKind(context);
  }

  /// Stops at the first step that leaves an error.
  void run() {
    OutputKind wanted = job.options.output;
    if (wanted == OutputKind::EditorFlags) {
      result.output = serialize(frontend::editorFlags(job));
      return;
    }
    if (!keep(backend::checkVersionIsWritable(job.target)))
      return;
    if (spirv::hasMagicNumber(job.source.text))
      return checkModule();

    enterStage("parsing");
    if (wanted == OutputKind::Preprocessed || wanted == OutputKind::Dependencies)
      return frontend::preprocess(job, files, result);
    unit.emplace(job, files, result);
    if (failed()) {
      unit.reset();
      return frontend::addCures(job, result.diagnostics);
    }
    frontend::warnOfSource(*unit, job.options);
    if (failed() || wanted == OutputKind::SyntaxOnly)
      return;

    enterStage("generating code");
    module = unit->generateCode(context);
    if (failed() ||
        !keep(spirv::checkKernelCount(job.source.name,
                                      llvm::count_if(*module, transforms::isKernel))) ||
        !runPasses(Stage::Place))
      return;
    std::vector<std::string> strings = unit->prepareSymbols(*module);
    if (!runPasses(Stage::Prune))
      return;
    unit->checkRestrictions(*module);
    if (failed() || !checkBlockCounts(/*isForBackEnd=*/false))
      return;

    enterStage("optimising and legalising");
    // The back end would check too, but only after a second of translating and validating.
    if (!runPasses(Stage::Lower) ||
        (goesToBackEnd(job) && !checkBlockCounts(/*isForBackEnd=*/true)))
      return;
    frontend::warnOfCode(*unit, *module, job.options);
    if (failed())
      return;
    if (!job.options.strip)
      llvm::append_range(strings, unit->describe(*module));
    std::string checks = job.wantsFlatSource ? unit->argumentChecks() : "";
    unit.reset();
    if (wanted != OutputKind::Module) {
      result.output = writeIr(*module, wanted);
      return;
    }
    writeModule(strings);
    if (!failed() && job.wantsFlatSource) {
      enterStage("embedding the source");
      frontend::embedSource(job, files, result);
      result.flatSource.text += checks;
    }
  }

private:
  void checkModule() {
    enterStage("reading SPIR-V");
    Result<std::unique_ptr<llvm::Module>> read = backend::readBack(job.source, context);
    if (!keep(read))
      return;
    module = std::move(*read);
    enterStage("adding checks");
    if (runPasses(Stage::Lower))
      writeModule({});
  }

  bool checkBlockCounts(bool isForBackEnd) {
    return llvm::all_of(*module, [&](const llvm::Function &function) {
      // A back end drops the functions that no kernel reaches.
      return (isForBackEnd && !transforms::isKernel(function)) ||
             keep(spirv::checkBlockCount(job.source.name, function.getName(), function.size(),
                                         isForBackEnd));
    });
  }

  void writeModule(const std::vector<std::string> &strings) {
    enterStage("translating to SPIR-V");
    backend::LargeTables tables = backend::takeLargeTables(*module);
    Result<std::string> translated = backend::translate(std::move(module), job);
    if (!keep(translated))
      return;
    enterStage("repairing SPIR-V");
    Result<spirv::Module> repaired = backend::repair(std::move(*translated), job);
    if (!keep(repaired) || !keep(backend::restoreLargeTables(tables, *repaired, job.source.name)))
      return;
    Result<std::string> bytes = backend::finish(std::move(*repaired), strings, job);
    if (!keep(bytes))
      return;
    enterStage("validating");
    if (keep(backend::validateOwnOutput(*bytes, job)))
      result.output = std::move(*bytes);
  }

  void reportProblem(const llvm::GlobalValue &where, const llvm::Twine &problem) {
    if (unit)
      return unit->reportProblem(where, problem);
    result.diagnostics.push_back(
        inputError(job.source.name, ("'" + where.getName() + "' " + problem).str()));
  }

  bool failed() const { return hasErrors(result.diagnostics); }

  template <typename T>
  bool keep(const Result<T> &step) {
    append(result.diagnostics, step.diagnostics());
    return static_cast<bool>(step);
  }

  bool runPasses(Stage stage) {
    transforms::PassOptions options{job.options.optLevel,
                                    job.target.features,
                                    std::bind_front(&Pipeline::reportProblem, this),
                                    verifiesEachPass(),
                                    job.options.boundsChecks,
                                    job.options.debugInfo};
    for (const transforms::Pass &pass : transforms::allPasses())
      if (pass.stage == stage && !keep(transforms::run(pass, *module, options)))
        break;
    return !failed();
  }

  const Job &job;
  const StageCallback &enterStage;
  JobResult &result;
  frontend::Files files;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  std::optional<frontend::TranslationUnit> unit;
};

/// Whether the output shows an absolute path that -ffile-prefix-map has not changed.
bool outputHasExactPaths(const JobResult &result, const Job &job) {
  // Line markers and the name of an LLVM module ignore the maps, and may be escaped or packed.
  OutputKind kind = job.options.output;
  if (kind == OutputKind::Preprocessed || kind == OutputKind::LlvmBitcode ||
      kind == OutputKind::LlvmAssembly)
    return true;
  // The name of a type can hold the place of an unnamed one.
  auto isNamed = [&](std::string_view path) {
    return path.starts_with('/') && llvm::StringRef(result.output).contains(path);
  };
  return isNamed(job.source.name) || llvm::any_of(result.accesses, [&](const FileAccess &access) {
           return access.found == FileAccess::Found::FileContents && isNamed(access.path);
         });
}

} // namespace

JobResult runPipeline(const Job &job, const StageCallback &enterStage) {
  JobResult result;
  Pipeline(job, enterStage, result).run();
  result.outputHasPaths |= job.options.debugInfo || job.options.checksBounds();
  result.dependsOnExactPaths |= outputHasExactPaths(result, job);
  return result;
}

} // namespace clc
