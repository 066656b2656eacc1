// -Wframe-larger-than. It counts what clc-reflect gives as private_memory_size.

#include "Frontend/Warnings/Checks.h"
#include "Support/DepthFirst.h"
#include "Transforms/Kernel.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace clc::frontend {
namespace {

struct Frame {
  std::uint64_t size = 0;
  std::uint64_t largestVariable = 0;
};

std::vector<const llvm::Function *> calleesOf(const llvm::Function *function) {
  std::vector<const llvm::Function *> callees;
  for (const llvm::Instruction &instruction : llvm::instructions(*function))
    if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        call && call->getCalledFunction())
      callees.push_back(call->getCalledFunction());
  return callees;
}

/// The IR has lost its names, so the variable is told by its size.
void noteVariableOfSize(std::uint64_t size, const clang::Decl *root, const Warning &warning) {
  const clang::VarDecl *found = nullptr;
  for (const clang::FunctionDecl *function : reachedFrom(root))
    for (const clang::Decl *declaration : function->decls())
      if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
          !found && variable && variable->hasLocalStorage() && variable->isReferenced() &&
          variable->getType().getAddressSpace() == clang::LangAS::opencl_private &&
          function->getASTContext().getTypeSize(variable->getType()) == 8 * size)
        found = variable;
  if (found)
    warning.note(found->getLocation(),
                 "'" + found->getName() + "' has " + llvm::Twine(size) + " bytes");
}

} // namespace

void checkPrivateMemory(const llvm::Module &module, const SourceProgram &source,
                        std::uint64_t limit, const Warning &warning) {
  llvm::DenseMap<const llvm::Function *, Frame> frames;
  DepthFirst<const llvm::Function *> search(calleesOf);
  search.onFinish = [&](const llvm::Function *function) {
    Frame frame;
    for (const llvm::Function *callee : calleesOf(function))
      if (Frame inner = frames.lookup(callee); inner.size > frame.size)
        frame = inner;
    for (const llvm::Instruction &instruction : llvm::instructions(*function))
      if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
        std::uint64_t size = module.getDataLayout().getTypeAllocSize(variable->getAllocatedType());
        frame = {frame.size + size, std::max(frame.largestVariable, size)};
      }
    frames[function] = frame;
  };

  // A library has no kernels, so its functions answer for themselves.
  bool hasKernels = llvm::any_of(module, transforms::isKernel);
  for (const llvm::Function &function : module) {
    if (hasKernels ? !transforms::isKernel(function) : function.hasLocalLinkage())
      continue;
    search.searchFrom(&function);
    Frame frame = frames.lookup(&function);
    if (frame.size > limit &&
        warning.report(source.placeOf(function),
                       "'" + source.nameOf(function) + "' needs " + llvm::Twine(frame.size) +
                           " bytes of private memory, more than the limit of " +
                           llvm::Twine(limit)))
      noteVariableOfSize(frame.largestVariable, source.declarationOf(function), warning);
  }
}

} // namespace clc::frontend
