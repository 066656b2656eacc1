#include "Frontend/TranslationUnit.h"

#include "Frontend/Assembly.h"
#include "Frontend/BlameKernels.h"
#include "Frontend/Describe.h"
#include "Frontend/ExtraBuiltins.h"
#include "Frontend/Instance.h"
#include "Frontend/LibraryCalls.h"
#include "Frontend/LongChains.h"
#include "Frontend/MendIr.h"
#include "Frontend/Restrictions.h"
#include "Frontend/Shortcuts/PrecompiledPrelude.h"
#include "Frontend/Shortcuts/RememberBuiltins.h"
#include "Frontend/Signatures.h"
#include "Frontend/SourceProgram.h"
#include "Frontend/StandIn.h"
#include "Frontend/Symbols.h"
#include "Frontend/UsedNames.h"
#include "Frontend/Warnings/Pragmas.h"
#include "Frontend/WatchPreprocessor.h"
#include "Support/Diagnostics.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace clc::frontend {
namespace {

/// Drivers show these names; those of all other values would only cost time and space.
void nameArguments(llvm::Module &module, llvm::ArrayRef<const clang::FunctionDecl *> kernels) {
  module.getContext().setDiscardValueNames(false);
  for (const clang::FunctionDecl *kernel : kernels)
    if (llvm::Function *function = module.getFunction(kernel->getName()))
      for (auto [argument, parameter] : llvm::zip(function->args(), kernel->parameters()))
        argument.setName(parameter->getName());
}

/// LLVM adds a number to a name that is taken. For the reports of bad accesses, this puts a dot
/// between the source's name and any such number.
void markVariableNames(llvm::Module &module, const clang::IdentifierTable &identifiers) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &variable : llvm::instructions(function)) {
      if (!llvm::isa<llvm::AllocaInst>(variable) || !variable.hasName())
        continue;
      std::string name = variable.getName().str();
      while (name.size() > 1 && llvm::isDigit(name.back()) &&
             identifiers.find(name) == identifiers.end())
        name.pop_back();
      variable.setName(name + ".");
    }
}

/// What the parser would have handed a code generator. Generation waits for the end of the file:
/// only then is a function's linkage known, and no time goes into a file with errors.
struct Parsed {
  std::vector<clang::Decl *> declarations;
  std::vector<clang::VarDecl *> instantiated;
  std::vector<clang::VarDecl *> tentative;
  llvm::IntrusiveRefCntPtr<clang::ExternalSemaSource> extraBuiltins, driverBuiltins;
  UsedNames usedNames;
  WarningPragmas pragmas;
};

class Recorder final : public clang::ASTConsumer {
public:
  explicit Recorder(Parsed &parsed) : parsed(parsed) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    llvm::append_range(parsed.declarations, group);
    return true;
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl *function) override {
    parsed.declarations.push_back(function);
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *variable) override {
    parsed.instantiated.push_back(variable);
  }
  void CompleteTentativeDefinition(clang::VarDecl *variable) override {
    parsed.tentative.push_back(variable);
  }

private:
  Parsed &parsed;
};

class ParseAction final : public clang::ASTFrontendAction {
public:
  ParseAction(const Job &job, Parsed &parsed, JobResult &result)
      : job(job), parsed(parsed), result(result) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &,
                                                        llvm::StringRef) override {
    return std::make_unique<Recorder>(parsed);
  }

  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    compiler.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
    parsed.extraBuiltins = offerExtraBuiltins(compiler.getSema());
    if (job.driverMacros)
      parsed.driverBuiltins = admitDriverDialect(compiler.getSema(), job);
    if (job.allowsAssembly)
      admitGpuRegisters(compiler.getSema());
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    parsed.pragmas.watch(preprocessor);
    TokenWatcher watcher =
        collectUsedNames(preprocessor, parsed.usedNames, rememberBuiltins(compiler.getSema()));
    if (job.driverMacros)
      watcher = admitWideVectors(compiler.getSema(), job, std::move(watcher));
    watchPreprocessor(preprocessor, result, refuseLongChains(preprocessor, std::move(watcher)));
    ASTFrontendAction::ExecuteAction();
  }

private:
  const Job &job;
  Parsed &parsed;
  JobResult &result;
};

} // namespace

struct TranslationUnit::State {
  State(const Job &job, const Files &files, Diagnostics &diagnostics)
      : job(job), instance(job, files, diagnostics) {}

  clang::ASTContext &ast() const { return instance.compiler.getASTContext(); }
  SourceProgram source() const { return {ast(), *generator}; }

  const Job &job;
  Parsed parsed;
  Instance instance;
  std::vector<const clang::FunctionDecl *> kernels;
  std::unique_ptr<clang::CodeGenerator> generator;
};

TranslationUnit::TranslationUnit(const Job &job, const Files &files, JobResult &result)
    : state(std::make_unique<State>(job, files, result.diagnostics)) {
  usePrecompiledPrelude(state->instance, job, files);
  if (!state->instance.run(std::make_unique<ParseAction>(job, state->parsed, result)))
    return;
  state->kernels = definedFunctions(*state->ast().getTranslationUnitDecl());
  std::erase_if(state->kernels, [](auto *function) { return !isKernel(*function); });
  if (hasErrors(result.diagnostics) && !job.target.deviceName.empty())
    blameKernels(state->kernels, job.target.deviceName, result.diagnostics);
}

TranslationUnit::~TranslationUnit() = default;

std::unique_ptr<llvm::Module> TranslationUnit::generateCode(llvm::LLVMContext &context) {
  clang::CompilerInstance &compiler = state->instance.compiler;
  state->generator.reset(
      clang::CreateLLVMCodeGen(compiler.getDiagnostics(), state->job.source.name,
                               &compiler.getVirtualFileSystem(), compiler.getHeaderSearchOpts(),
                               compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), context));
  clang::CodeGenerator &generator = *state->generator;
  SourceProgram source = state->source();
  const auto &[declarations, instantiated, tentative, extraBuiltins, driverBuiltins, usedNames,
               pragmas] = state->parsed;
  bool isStandIn = state->job.driverMacros.has_value();
  if (isStandIn)
    removeAssembly(declarations);
  if (state->job.allowsAssembly)
    replaceEachAssembly(declarations, tieUpdatedOperands);

  for (clang::Decl *declaration : declarations) {
    auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody())
      limitLinkage(*function, state->job.options.wholeProgram);
    if (llvm::isa<clang::FileScopeAsmDecl>(declaration) && !isStandIn)
      source.error(declaration->getLocation(), "inline assembly can't be compiled to SPIR-V");
  }
  generator.Initialize(state->ast());
  for (clang::Decl *declaration : declarations)
    generator.HandleTopLevelDecl(clang::DeclGroupRef(declaration));
  for (clang::VarDecl *variable : instantiated)
    generator.HandleCXXStaticMemberVarInstantiation(variable);
  for (clang::VarDecl *variable : tentative)
    generator.CompleteTentativeDefinition(variable);
  generator.HandleTranslationUnit(state->ast());
  if (source.hasErrors())
    return nullptr;
  std::unique_ptr<llvm::Module> module(generator.ReleaseModule());
  if (isStandIn)
    removeDriverCalls(*module);
  if (state->job.allowsAssembly)
    importAssembly(*module);
  if (state->job.options.checksBounds())
    markVariableNames(*module, state->ast().Idents);
  mendIr(*module);
  callOpenClMath(*module, source);
  return module;
}

std::vector<std::string> TranslationUnit::prepareSymbols(llvm::Module &module) const {
  return frontend::prepareSymbols(module, state->source(), state->job.options.wholeProgram);
}

void TranslationUnit::checkRestrictions(const llvm::Module &module) const {
  frontend::checkRestrictions(module, state->source());
  if (state->job.options.wholeProgram)
    checkNoImports(module, state->source());
}

void TranslationUnit::reportProblem(const llvm::GlobalValue &where,
                                    const llvm::Twine &problem) const {
  SourceProgram source = state->source();
  source.error(source.placeOf(where), "'" + source.nameOf(where) + "' " + problem);
}

std::vector<std::string> TranslationUnit::describe(llvm::Module &module) const {
  nameArguments(module, state->kernels);
  std::vector<std::string> strings =
      describeProgram(state->ast(), state->kernels, state->job.options.checksBounds());
  if (auto marks = markUsedNames(state->parsed.usedNames, state->job.options.macros))
    strings.push_back(std::move(*marks));
  return strings;
}

std::string TranslationUnit::argumentChecks() const {
  return frontend::argumentChecks(state->kernels);
}

clang::ASTContext &TranslationUnit::ast() const { return state->ast(); }
SourceProgram TranslationUnit::source() const { return state->source(); }
const WarningPragmas &TranslationUnit::pragmas() const { return state->parsed.pragmas; }

} // namespace clc::frontend
