#include "Backend/PTX/Generate.h"

#include "Backend/PTX/Compat.h"
#include "Backend/PTX/Passes.h"
#include "Backend/PTX/Read/Read.h"
#include "Backend/PTX/Write.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Transforms.h"
#include "Support/Switches.h"
#include "Transforms/Apply.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>

namespace clc::ptx {
namespace {

constexpr transforms::Pass passes[] = {
#define PASS(name, function, Signature, reason)                                                    \
  {transforms::Stage::Lower, name, reason, transforms::apply<function>},
#include "Backend/PTX/Passes.def"
};

/// LLVM's errors are about the program: mostly its inline assembly.
struct ErrorCollector : llvm::DiagnosticHandler {
  ErrorCollector(const Job &job, Diagnostics &errors) : job(job), errors(errors) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    std::string message;
    llvm::raw_string_ostream stream(message);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    if (info.getSeverity() == llvm::DS_Error)
      errors.push_back(inputError(job.source.name, "in making PTX: " + printable(message)));
    return true;
  }

  const Job &job;
  Diagnostics &errors;
};

void lower(llvm::Module &module, const Job &job, Diagnostics &errors) {
  // The validator lets through some modules whose types make no sense.
  std::string faults;
  if (llvm::raw_string_ostream stream(faults); llvm::verifyModule(module, &stream))
    return errors.push_back(
        inputError(job.source.name, "the module can't be compiled to PTX: " + printable(faults)));

  PassOptions options{.verifyEach = verifiesEachPass()};
  options.reportProblem = [&](const llvm::GlobalValue &where, const llvm::Twine &problem) {
    bool isNamed = where.hasExternalLinkage() && !where.isDeclaration();
    errors.push_back(inputError(job.source.name,
                                (isNamed ? "'" + where.getName().str() + "' " : "the program ") +
                                    problem.str()));
  };
  for (const transforms::Pass &pass : passes)
    if (errors.empty())
      append(errors, transforms::run(pass, module, options).diagnostics());
}

} // namespace

std::span<const transforms::Pass> allPasses() { return passes; }

JobResult generate(const Job &job, const StageCallback &enterStage) {
  enterStage("reading SPIR-V for PTX");
  Result<spirv::Module> input = spirv::readModule(job.source.name, job.source.text);
  if (!input)
    return {input.diagnostics()};
  spirv::keepOnlyKernels(*input);

  JobResult result;
  Diagnostics &errors = result.diagnostics;
  llvm::LLVMContext context;
  compat::useOpaquePointers(context);
  context.setDiagnosticHandler(std::make_unique<ErrorCollector>(job, errors));
  llvm::Module module(job.source.name, context);
  setTarget(module);
  errors = readKernels(*input, job, module);
  if (errors.empty()) {
    enterStage("optimising for PTX");
    lower(module, job, errors);
  }
  if (errors.empty()) {
    enterStage("writing PTX");
    result.output = write(module);
  }
  return result;
}

} // namespace clc::ptx
