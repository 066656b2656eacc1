// From source to LLVM IR, and what only the AST can say about that IR.

#ifndef CLC_FRONTEND_TRANSLATIONUNIT_H
#define CLC_FRONTEND_TRANSLATIONUNIT_H

#include "Frontend/FileSystem.h"

#include <llvm/IR/Module.h>

namespace clang {
class ASTContext;
} // namespace clang

namespace clc::frontend {

class SourceProgram;
class WarningPragmas;

/// The faults of the program that its calls find are added to the result's diagnostics.
class TranslationUnit {
public:
  /// Parses the source. The arguments must outlive this.
  TranslationUnit(const Job &job, const Files &files, JobResult &result);
  ~TranslationUnit();

  /// For a program without errors. Null if this finds some. The calls below take its module, which
  /// must outlive this.
  std::unique_ptr<llvm::Module> generateCode(llvm::LLVMContext &context);

  /// Decides what the module exports. Returns strings for the linker, to become OpStrings.
  std::vector<std::string> prepareSymbols(llvm::Module &module) const;

  /// Reports what OpenCL forbids. It comes before the optimiser, which would hide some of that.
  void checkRestrictions(const llvm::Module &module) const;

  /// `problem` continues a sentence that starts with the name of `where`.
  void reportProblem(const llvm::GlobalValue &where, const llvm::Twine &problem) const;

  /// Names the kernels' arguments. Returns strings for reflection, to become OpStrings.
  std::vector<std::string> describe(llvm::Module &module) const;
  /// To follow the embedded source; see Signatures.h.
  std::string argumentChecks() const;

  /// For a program without errors; the second after generateCode.
  clang::ASTContext &ast() const;
  SourceProgram source() const;
  const WarningPragmas &pragmas() const;

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace clc::frontend

#endif
