#include "Frontend/Frontend.h"

#include "Frontend/Finish.h"
#include "Frontend/Generate.h"
#include "Frontend/Translate.h"
#include "Reflection/Spelling.h"
#include "Support/Diagnostics.h"

#include <fmt/core.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/raw_ostream.h>

namespace clc::frontend {
namespace {

Result<std::string> produceOutput(Generated &generated, const Job &job,
                                  const StageCallback &enterStage) {
  if (job.options.output != OutputKind::Module) {
    std::string output;
    llvm::raw_string_ostream stream(output);
    if (job.options.output == OutputKind::LlvmBitcode)
      llvm::WriteBitcodeToFile(*generated.module, stream);
    else
      generated.module->print(stream, nullptr);
    return output;
  }
  enterStage("translating to SPIR-V");
  auto translated = translate(*generated.module, job);
  generated.module.reset();
  if (!translated)
    return translated;
  return finish(std::move(*translated), generated.strings, job, enterStage);
}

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

JobResult compile(const Job &job, const StageCallback &enterStage) {
  JobResult result;
  if (job.target.spirvVersion > highestSpirvVersion()) {
    result.diagnostics.push_back(usageError(
        fmt::format("SPIR-V {} was asked for, but this build's translator writes at most {}",
                    versionText(*job.target.spirvVersion), versionText(highestSpirvVersion()))));
    return result;
  }

  Generated generated;
  generate(job, enterStage, result, generated);
  if (generated.module) {
    auto output = produceOutput(generated, job, enterStage);
    append(result.diagnostics, output.diagnostics());
    if (output)
      result.output = std::move(*output);
  }
  result.outputHasPaths |= job.options.debugInfo;
  result.dependsOnExactPaths |= outputHasExactPaths(result, job);
  return result;
}

} // namespace clc::frontend
