#include "Frontend/Shortcuts/PrecompiledPrelude.h"

#include "Frontend/Invocation.h"
#include "Frontend/WatchPreprocessor.h"
#include "Support/Switches.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTWriter.h>

namespace clc::frontend {
namespace {

constexpr const char *emptySourcePath = "/<precompiled>/empty.cl";
constexpr const char *headerPath = "/<precompiled>/prelude.pch";
/// Making it costs what several uses save.
constexpr unsigned unitsBeforeMaking = 4;

struct Prelude {
  std::vector<std::string> arguments;
  unsigned units = 0;
  std::string bytes; ///< Empty while there is none.
  /// Where Clang looked for its base header, before it took the built-in one.
  std::vector<FileAccess> accesses;
};

class PrecompileAction final : public clang::ASTFrontendAction {
public:
  PrecompileAction(std::shared_ptr<clang::PCHBuffer> buffer, JobResult &result)
      : buffer(std::move(buffer)), result(result) {}

  clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    watchPreprocessor(compiler.getPreprocessor(), result, nullptr);
    return std::make_unique<clang::PCHGenerator>(
        compiler.getPreprocessor(), compiler.getModuleCache(), headerPath, /*isysroot=*/"", buffer,
        llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>());
  }

private:
  std::shared_ptr<clang::PCHBuffer> buffer;
  JobResult &result;
};

/// With these, the prelude holds something of the user's, or later stages read its text.
bool needsTextOfPrelude(const Job &job) {
  return !job.headers.empty() || !job.options.forcedIncludes.empty() || job.options.debugInfo ||
         job.options.checksBounds() || job.options.language.starts_with("CLC++") ||
         job.allowsAssembly || job.driverMacros;
}

void precompile(Job job, Prelude &prelude) {
  job.source = {emptySourcePath, ""};
  job.workingDirectory.clear(); // Clang would put it before the names of the built-in headers.
  JobResult result;
  Instance instance(job, createFileSystem(job, result), result.diagnostics);
  auto buffer = std::make_shared<clang::PCHBuffer>();
  if (!instance.run(std::make_unique<PrecompileAction>(buffer, result)) || !buffer->IsComplete)
    return;
  // Code would reach the generator in another order.
  bool hasCode = llvm::any_of(instance.compiler.getASTContext().getTranslationUnitDecl()->decls(),
                              std::mem_fn(&clang::Decl::hasBody));
  bool readsFiles = llvm::any_of(result.accesses, [](const FileAccess &access) {
    return access.found > FileAccess::Found::Directory;
  });
  if (hasCode || readsFiles || !result.diagnostics.empty() || result.usedClock ||
      result.outputHasPaths || result.dependsOnExactPaths)
    return;
  prelude.bytes.assign(buffer->Data.data(), buffer->Data.size());
  prelude.accesses = std::move(result.accesses);
}

/// Asking also records the questions for the cache, as parsing the prelude would have.
bool getsSameAnswers(const std::vector<FileAccess> &accesses, llvm::vfs::FileSystem &files) {
  return llvm::all_of(accesses, [&](const FileAccess &access) {
    llvm::ErrorOr<llvm::vfs::Status> status = files.status(access.path);
    return access.found == FileAccess::Found::Nothing ? !status : status && status->isDirectory();
  });
}

Files withHeader(const Files &files, llvm::StringRef bytes) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFile(emptySourcePath, 0, llvm::MemoryBuffer::getMemBuffer(""));
  memory->addFile(headerPath, 0, llvm::MemoryBuffer::getMemBuffer(bytes));
  auto both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(files);
  both->pushOverlay(memory);
  return both;
}

} // namespace

void usePrecompiledPrelude(Instance &instance, const Job &job, const Files &files) {
  if (!instance.compiler.hasFileManager() || needsTextOfPrelude(job) ||
      !isShortcutOn("precompiled-prelude"))
    return;
  static Prelude prelude;
  if (std::vector<std::string> arguments = clangArguments(job); arguments != prelude.arguments)
    prelude = {std::move(arguments)};
  if (prelude.units++ == unitsBeforeMaking)
    precompile(job, prelude);
  if (prelude.bytes.empty() || !getsSameAnswers(prelude.accesses, *files))
    return;

  instance.compiler.createFileManager(withHeader(files, prelude.bytes));
  clang::PreprocessorOptions &options = instance.compiler.getPreprocessorOpts();
  options.UsePredefines = false;
  options.Macros.clear();
  options.Includes.clear();
  options.ImplicitPCHInclude = headerPath;
  options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
}

} // namespace clc::frontend
