#include "Frontend/Generate.h"

#include "Frontend/BlameKernels.h"
#include "Frontend/Compat.h"
#include "Frontend/Describe.h"
#include "Frontend/DiagnosticCollector.h"
#include "Frontend/FileSystem.h"
#include "Frontend/Invocation.h"
#include "Frontend/Legalize/Legalize.h"
#include "Frontend/Optimize.h"
#include "Frontend/RememberBuiltins.h"
#include "Frontend/Restrictions.h"
#include "Frontend/SourceProgram.h"
#include "Frontend/Symbols.h"
#include "Frontend/WatchPreprocessor.h"
#include "Support/Diagnostics.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Frontend/Utils.h>

namespace clc::frontend {
namespace {

struct Compilation {
  const Job &job;
  const StageCallback &enterStage;
  JobResult &result;
  Generated &generated;
};

void collectKernels(const clang::DeclContext &scope,
                    std::vector<const clang::FunctionDecl *> &kernels) {
  for (const clang::Decl *declaration : scope.decls()) {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      collectKernels(*llvm::cast<clang::DeclContext>(declaration), kernels);
    else if (function && function->doesThisDeclarationHaveABody() &&
             function->hasAttr<clang::OpenCLKernelAttr>())
      kernels.push_back(function);
  }
}

/// Drivers show these names; those of all other values would only cost time and space.
void nameArguments(llvm::Module &module, llvm::ArrayRef<const clang::FunctionDecl *> kernels) {
  module.getContext().setDiscardValueNames(false);
  for (const clang::FunctionDecl *kernel : kernels)
    if (llvm::Function *function = module.getFunction(kernel->getName()))
      for (auto [argument, parameter] : llvm::zip(function->args(), kernel->parameters()))
        argument.setName(parameter->getName());
}

/// Holds code generation back until the whole file is parsed. Only then is a function's linkage
/// known, and no time goes into a file with errors.
class DeferredGenerator final : public clang::ASTConsumer {
public:
  DeferredGenerator(clang::CompilerInstance &compiler, Compilation compilation)
      : compiler(compiler), compilation(compilation) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    declarations.insert(declarations.end(), group.begin(), group.end());
    return true;
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl *function) override {
    declarations.push_back(function);
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *variable) override {
    instantiated.push_back(variable);
  }
  void CompleteTentativeDefinition(clang::VarDecl *variable) override {
    tentative.push_back(variable);
  }

  void HandleTranslationUnit(clang::ASTContext &context) override {
    collectKernels(*context.getTranslationUnitDecl(), kernels);
    if (Diagnostics &diagnostics = compilation.result.diagnostics; hasErrors(diagnostics)) {
      if (const std::string &device = compilation.job.target.deviceName; !device.empty())
        blameKernels(kernels, device, diagnostics);
      return;
    }
    compilation.enterStage("generating code");
    llvm::LLVMContext &llvmContext = compilation.generated.context;

    compat::choosePointerKind(llvmContext);
    std::unique_ptr<clang::CodeGenerator> generator(clang::CreateLLVMCodeGen(
        compiler.getDiagnostics(), compilation.job.source.name, &compiler.getVirtualFileSystem(),
        compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(),
        llvmContext));
    SourceProgram source(context, *generator);
    emit(context, *generator, source);
    if (!source.hasErrors())
      lower(context, *generator->GetModule(), source);
    if (!source.hasErrors())
      compilation.generated.module.reset(generator->ReleaseModule());
  }

private:
  void emit(clang::ASTContext &context, clang::CodeGenerator &generator,
            const SourceProgram &source) {
    for (clang::Decl *declaration : declarations) {
      auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function && function->doesThisDeclarationHaveABody())
        limitLinkage(*function, compilation.job.options.wholeProgram);
      if (llvm::isa<clang::FileScopeAsmDecl>(declaration))
        source.error(declaration->getLocation(), "inline assembly can't be compiled to SPIR-V");
    }
    generator.Initialize(context);
    for (clang::Decl *declaration : declarations)
      generator.HandleTopLevelDecl(clang::DeclGroupRef(declaration));
    for (clang::VarDecl *variable : instantiated)
      generator.HandleCXXStaticMemberVarInstantiation(variable);
    for (clang::VarDecl *variable : tentative)
      generator.CompleteTentativeDefinition(variable);
    generator.HandleTranslationUnit(context);
  }

  void lower(clang::ASTContext &context, llvm::Module &module, const SourceProgram &source) {
    const CompileOptions &options = compilation.job.options;
    std::vector<std::string> &strings = compilation.generated.strings;
    placeTables(module);
    strings = prepareSymbols(module, source, options.wholeProgram);
    removeUnreachableSymbols(module);
    checkRestrictions(module, source);
    if (options.wholeProgram)
      checkNoImports(module, source);
    if (source.hasErrors())
      return;

    compilation.enterStage("optimising");
    optimize(module, options.optLevel);
    compilation.enterStage("legalising");
    legalize(module, [&](const llvm::GlobalValue &where, const llvm::Twine &problem) {
      source.error(source.placeOf(where), "'" + source.nameOf(where) + "' " + problem);
    });

    if (!options.strip) {
      nameArguments(module, kernels);
      llvm::append_range(strings, describeProgram(context, kernels));
    }
  }

  clang::CompilerInstance &compiler;
  Compilation compilation;
  std::vector<const clang::FunctionDecl *> kernels;
  std::vector<clang::Decl *> declarations;
  std::vector<clang::VarDecl *> instantiated;
  std::vector<clang::VarDecl *> tentative;
};

class CompileAction final : public clang::ASTFrontendAction {
public:
  explicit CompileAction(Compilation compilation) : compilation(compilation) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    if (compilation.job.options.output == OutputKind::SyntaxOnly)
      return std::make_unique<clang::ASTConsumer>();
    return std::make_unique<DeferredGenerator>(compiler, compilation);
  }

  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    compiler.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
    watchPreprocessor(compiler.getPreprocessor(), compilation.result,
                      rememberBuiltins(compiler.getSema()));
    ASTFrontendAction::ExecuteAction();
  }

private:
  Compilation compilation;
};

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

Diagnostics parseArguments(const Job &job, clang::CompilerInvocation &invocation) {
  std::vector<std::string> arguments = clangArguments(job);
  std::vector<const char *> pointers;
  pointers.reserve(arguments.size());
  for (const std::string &argument : arguments)
    pointers.push_back(argument.c_str());

  clang::TextDiagnosticBuffer buffer;
  clang::DiagnosticOptions options;
  clang::DiagnosticsEngine engine(new clang::DiagnosticIDs, compat::defaultOptions(options),
                                  &buffer, /*ShouldOwnClient=*/false);
  clang::CompilerInvocation::CreateFromArgs(invocation, pointers, engine);
  Diagnostics errors;
  for (const auto &[place, message] : llvm::make_range(buffer.err_begin(), buffer.err_end()))
    errors.push_back(usageError(message));

  // Not as an argument, where a name with a leading dash would be an option.
  auto &inputs = invocation.getFrontendOpts().Inputs;
  if (errors.empty())
    inputs = {clang::FrontendInputFile(job.source.name, inputs.front().getKind())};
  return errors;
}

} // namespace

void generate(const Job &job, const StageCallback &enterStage, JobResult &result,
              Generated &generated) {
  enterStage("parsing");
  clang::CompilerInstance compiler;
  result.diagnostics = parseArguments(job, compiler.getInvocation());
  if (!result.diagnostics.empty())
    return;
  auto files = createFileSystem(job, result);
  compat::createDiagnostics(
      compiler, *files,
      createDiagnosticCollector(compiler.getDiagnosticOpts(), result.diagnostics).release());
  compiler.createFileManager(files);
  compiler.setVerboseOutputStream(llvm::nulls());

  OutputKind output = job.options.output;
  if (output == OutputKind::Preprocessed || output == OutputKind::Dependencies) {
    PreprocessAction action(result, output == OutputKind::Preprocessed);
    compiler.ExecuteAction(action);
  } else {
    CompileAction action({job, enterStage, result, generated});
    compiler.ExecuteAction(action);
  }
}

} // namespace clc::frontend
