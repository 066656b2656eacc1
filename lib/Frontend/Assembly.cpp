#include "Frontend/Assembly.h"

#include "Frontend/Compat.h"
#include "SPIRV/InlineAssembly.h"
#include "Transforms/Rewrite.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

bool isAssembly(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call && call->isInlineAsm();
}

llvm::Value *callImport(llvm::IRBuilder<> &builder, llvm::Instruction &instruction) {
  auto &call = llvm::cast<llvm::CallInst>(instruction);
  const auto &assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
  std::string signature;
  llvm::raw_string_ostream(signature) << *call.getFunctionType();
  std::string name =
      spirv::importNameOf({assembly.hasSideEffects(), std::string(assembly.getConstraintString()),
                           std::string(assembly.getAsmString())},
                          signature);
  llvm::FunctionCallee import = call.getModule()->getOrInsertFunction(name, call.getFunctionType());
  llvm::cast<llvm::Function>(import.getCallee())->setConvergent();
  return builder.CreateCall(import, llvm::SmallVector<llvm::Value *>(call.args()));
}

} // namespace

void admitGpuRegisters([[maybe_unused]] clang::Sema &sema) {
  // The SPIR target knows no GPU's registers. A Clang with assertions lets no error be ignored.
#if !LLVM_ENABLE_ABI_BREAKING_CHECKS
  for (unsigned error :
       {clang::diag::err_asm_invalid_input_constraint,
        clang::diag::err_asm_invalid_output_constraint, clang::diag::err_asm_unknown_register_name})
    sema.getDiagnostics().setSeverity(error, clang::diag::Severity::Ignored, {});
#endif
}

void replaceEachAssembly(llvm::ArrayRef<clang::Decl *> declarations, AssemblyRewrite *rewrite) {
  for (clang::Decl *declaration : declarations) {
    if (auto *pattern = llvm::dyn_cast<clang::RedeclarableTemplateDecl>(declaration))
      declaration = pattern->getTemplatedDecl();
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(declaration))
      replaceEachAssembly(llvm::to_vector(llvm::cast<clang::DeclContext>(declaration)->decls()),
                          rewrite);
    for (llvm::SmallVector<clang::Stmt *> pending = {declaration->getBody()}; !pending.empty();)
      if (clang::Stmt *parent = pending.pop_back_val())
        for (clang::Stmt *&child : parent->children()) {
          if (auto *assembly = llvm::dyn_cast_or_null<clang::AsmStmt>(child))
            child = rewrite(*assembly, declaration->getASTContext());
          pending.push_back(child);
        }
  }
}

clang::Stmt *tieUpdatedOperands(clang::AsmStmt &assembly, const clang::ASTContext &) {
  // The statement has no setter, and the instances of a template share the literal.
  for (unsigned i = 0; i < assembly.getNumOutputs(); ++i)
    if (llvm::StringRef text = compat::outputConstraint(llvm::cast<clang::GCCAsmStmt>(assembly), i);
        text.size() == 2 && text[0] == '+' && llvm::StringRef("hlfd").contains(text[1]))
      const_cast<char &>(text.data()[1]) = 'r';
  return &assembly;
}

void importAssembly(llvm::Module &module) {
  for (llvm::Function &function : module)
    transforms::rewriteEach(function, isAssembly, callImport);
}

} // namespace clc::frontend
