#include "Backend/Lift/Machine.h"

#include "Backend/Lift/Compat.h"

#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

namespace clc::lift {
namespace {

constexpr const char *triple = "nvptx64-nvidia-nvcl";

llvm::TargetMachine *makeMachine() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  std::string error;
  compat::TripleArgument name(triple);
  return llvm::TargetRegistry::lookupTarget(name, error)
      ->createTargetMachine(name, "sm_50", "+ptx63", {}, llvm::Reloc::Static);
}

} // namespace

llvm::TargetMachine &sharedMachine() {
  static std::unique_ptr<llvm::TargetMachine> machine(makeMachine());
  return *machine;
}

void setMachine(llvm::Module &module) {
  module.setTargetTriple(compat::TripleArgument(triple));
  module.setDataLayout(sharedMachine().createDataLayout());
}

} // namespace clc::lift
