#include "Backend/Lift/Program.h"

#include "Backend/Lift/Compat.h"
#include "Backend/Lift/Machine.h"
#include "Backend/Lift/Reader.h"
#include "SPIRV/Binary.h"
#include "SPIRV/Growth.h"
#include "SPIRV/Transforms.h"
#include "Support/Switches.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

namespace clc::lift {
namespace {

using enum spv::Op;

/// LLVM's errors are about the program: mostly its inline assembly.
struct ErrorCollector : llvm::DiagnosticHandler {
  ErrorCollector(const Job &job, Diagnostics &errors) : job(job), errors(errors) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    std::string message;
    llvm::raw_string_ostream stream(message);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    if (info.getSeverity() == llvm::DS_Error)
      errors.push_back(inputError(job.source.name, "in the code generator: " + printable(message)));
    return true;
  }

  const Job &job;
  Diagnostics &errors;
};

bool takesPipeOrQueue(const Reader &reader, const spirv::Function &kernel) {
  return llvm::any_of(kernel.parameters, [&](const Instruction &parameter) {
    spv::Op type = reader.index.definition(parameter.type).opcode;
    return type == OpTypePipe || type == OpTypeQueue;
  });
}

void forbidContraction(llvm::Function &kernel) {
  for (std::vector pending = {&kernel}; !pending.empty();) {
    llvm::Function *function = pending.back();
    pending.pop_back();
    if (!function || !function->hasFnAttribute(contractionAttribute))
      continue;
    function->removeFnAttr(contractionAttribute);
    for (llvm::Instruction &instruction : llvm::instructions(*function))
      if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        pending.push_back(call->getCalledFunction());
  }
}

void readKernel(Reader &reader, const Instruction &entry) {
  const spirv::Function &function = *reader.index.function(entry.operand(1));
  const std::string &name = reader.currentKernel = entry.string(2);
  // No back end can call a kernel, so one that is called is read a second time.
  llvm::Function *kernel = reader.declare(function, name);
  kernel->setCallingConv(llvm::CallingConv::PTX_Kernel);
  kernel->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (kernel->getName() != name || name.starts_with("__clc_"))
    reader.report(llvm::Twine("this name is not allowed in ") + reader.target.name());
  reader.target.declareKernel(reader, function, *kernel);
  std::size_t earlierErrors = reader.errors.size();
  reader.readBodies();
  if (spirv::hasMode(reader.input, function.id(), spv::ExecutionMode::ContractionOff))
    forbidContraction(*kernel);
  if (reader.errors.size() == earlierErrors && takesPipeOrQueue(reader, function))
    reader.report(reader.impossible("pipes and queues"));
}

llvm::LLVMContext &withOpaquePointers(llvm::LLVMContext &context) {
  compat::useOpaquePointers(context);
  return context;
}

} // namespace

Program::Program(const Job &job, Target &target)
    : job(job), target(target), module(job.source.name, withOpaquePointers(context)) {
  context.setDiagnosticHandler(std::make_unique<ErrorCollector>(job, errors));
  setMachine(module);
  for (const std::string &option : job.options.buildFlags)
    addOption(module, option);
}

bool Program::read(bool keepsLines) {
  const std::string &file = job.source.name;
  Result<spirv::Module> parsed = spirv::readModule(file, job.source.text);
  if (!parsed) {
    errors = parsed.diagnostics();
    return false;
  }
  input = std::move(*parsed);
  spirv::keepOnlyKernels(input);
  if (input.memoryModel.empty() || input.memoryModel.front().operand<spv::AddressingModel>(0) !=
                                       spv::AddressingModel::Physical64) {
    errors = {inputError(file, target.name() +
                                   std::string(" needs an OpenCL module with 64-bit addresses"))};
    return false;
  }

  if (Status fits = spirv::checkGrowthForBackEnd(file, input); !fits) {
    errors = fits.diagnostics();
    return false;
  }

  Reader reader(input, file, module, target);
  if (keepsLines)
    reader.lines = std::make_unique<transforms::Lines>(module);
  // The kernels call the constructors themselves.
  std::unordered_set<Id> special = spirv::constructorsAndDestructors(input);
  for (const Instruction &entry : input.entryPoints)
    if (!special.contains(entry.operand(1)))
      readKernel(reader, entry);
  reader.lines.reset();
  errors = std::move(reader.errors);

  // The validator lets through some modules whose types make no sense.
  std::string faults;
  if (llvm::raw_string_ostream stream(faults);
      errors.empty() && llvm::verifyModule(module, &stream))
    errors = {inputError(file, reader.impossible("the module") + ": " + printable(faults))};
  return errors.empty();
}

bool Program::run(std::span<const transforms::Pass> passes) {
  transforms::PassOptions options{.verifyEach = verifiesEachPass()};
  options.reportProblem = [&](const llvm::GlobalValue &where, const llvm::Twine &problem) {
    bool isNamed = where.hasExternalLinkage() && !where.isDeclaration();
    errors.push_back(inputError(job.source.name,
                                (isNamed ? "'" + where.getName().str() + "' " : "the program ") +
                                    problem.str()));
  };
  for (const transforms::Pass &pass : passes)
    if (errors.empty())
      append(errors, transforms::run(pass, module, options).diagnostics());
  return errors.empty();
}

void addOption(llvm::Module &module, llvm::StringRef option) {
  llvm::LLVMContext &context = module.getContext();
  module.getOrInsertNamedMetadata(optionsMetadata)
      ->addOperand(llvm::MDNode::get(context, llvm::MDString::get(context, option)));
}

} // namespace clc::lift
