// linkBuiltins of Passes.h.

#include "Backend/Lift/Passes.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Linker/Linker.h>

namespace clc::lift {
namespace {

void defineOption(llvm::Module &module, llvm::StringRef name, bool value) {
  llvm::Function *option = module.getFunction((libraryPrefix + name).str());
  if (!option)
    return;
  for (llvm::User *call : llvm::make_early_inc_range(option->users())) {
    call->replaceAllUsesWith(llvm::ConstantInt::getBool(module.getContext(), value));
    llvm::cast<llvm::Instruction>(call)->eraseFromParent();
  }
  option->eraseFromParent();
}

void adopt(llvm::Function &function) {
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  function.addFnAttr(builtinAttribute);
  // The inliner refuses functions that differ in these.
  function.removeFnAttr("target-cpu");
  function.removeFnAttr("target-features");
  function.removeFnAttr("no-builtins");
  // Clang takes all assembly in OpenCL for something that a sub-group must do together.
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        call && call->isInlineAsm() &&
        !llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->hasSideEffects())
      markPure(*call);
}

bool isMissingBuiltin(const llvm::Function &function) {
  llvm::StringRef name = function.getName();
  return function.isDeclaration() && name.consume_front(libraryPrefix);
}

bool isCalledAsDefined(const llvm::Function &function) {
  return !function.isDeclaration() && llvm::all_of(function.users(), [&](const llvm::User *user) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(user);
    return !call || call->getFunctionType() == function.getFunctionType();
  });
}

std::size_t sizeWithCallees(const llvm::Function &function) {
  std::size_t size = 0;
  for (const llvm::Instruction &instruction : llvm::instructions(function)) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function *callee =
        call && !call->isNoInline() ? call->getCalledFunction() : nullptr;
    size += 1 + (callee ? sizeWithCallees(*callee) : 0);
  }
  return size;
}

/// A wide vector calls a builtin for each lane. Inlining all those would take seconds, and gains
/// little beside so long a function.
void keepManyCalls(llvm::Function &builtin) {
  constexpr std::size_t shortest = 100;
  constexpr std::size_t mostInlinedInOneFunction = 5000;
  std::size_t size = sizeWithCallees(builtin);
  if (size < shortest)
    return;
  llvm::DenseMap<const llvm::Function *, llvm::SmallVector<llvm::CallInst *>> calls;
  for (llvm::User *user : builtin.users())
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(user))
      calls[call->getFunction()].push_back(call);
  for (const auto &[caller, own] : calls)
    if (own.size() > 4 && own.size() * size > mostInlinedInOneFunction)
      for (llvm::CallInst *call : own)
        call->setIsNoInline();
}

} // namespace

void linkBuiltins(llvm::Module &module, llvm::ArrayRef<llvm::StringRef> extents,
                  const PassOptions &options) {
  llvm::SmallPtrSet<const llvm::Function *, 16> own;
  for (const llvm::Function &function : module)
    if (!function.isDeclaration())
      own.insert(&function);

  for (llvm::StringRef bitcode : extents) {
    // Bitcode ends with its symbols' names, in plain text.
    auto isLacking = [&](const llvm::Function &function) {
      return isMissingBuiltin(function) && !bitcode.contains(function.getName());
    };
    if (llvm::none_of(module, isMissingBuiltin) ||
        (bitcode.data() != extents.back().data() && llvm::any_of(module, isLacking)))
      continue;
    std::unique_ptr<llvm::Module> library =
        llvm::cantFail(llvm::getLazyBitcodeModule({bitcode, "library"}, module.getContext()));
    library->setTargetTriple(module.getTargetTriple());
    library->setDataLayout(module.getDataLayout());
    llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded);
    MathOptions math(module);
    defineOption(module, "isRelaxed", math.isRelaxed);
    defineOption(module, "flushesDenormals", math.flushesDenormals);
  }

  for (llvm::Function &function : module) {
    if (!function.isDeclaration() && !own.contains(&function)) {
      adopt(function);
      if (function.getReturnType()->isFloatingPointTy())
        keepManyCalls(function);
    }
    if (llvm::StringRef name = function.getName();
        name.consume_front(libraryPrefix) && !isCalledAsDefined(function))
      options.reportProblem(function,
                            "calls the builtin " + name + " with types that it does not take");
  }
}

} // namespace clc::lift
