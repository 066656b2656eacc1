#include "Backend/Lift/Machine.h"

#include "Backend/Lift/Compat.h"

#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

namespace clc::lift {
namespace {

constexpr const char *triple = "nvptx64-nvidia-nvcl";

/// Maxwell, and the first PTX whose warp functions are right on the GPUs from Volta on too.
constexpr const char *processor = "sm_50";
constexpr const char *features = "+ptx63";

} // namespace

std::unique_ptr<llvm::TargetMachine> makeMachine() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  std::string error;
  compat::TripleArgument name(triple);
  // The highest level only adds two runs of GVN, which find nothing that the assembler misses.
  return std::unique_ptr<llvm::TargetMachine>(llvm::TargetRegistry::lookupTarget(name, error)
                                                  ->createTargetMachine(name, processor, features,
                                                                        {}, llvm::Reloc::Static, {},
                                                                        compat::defaultLevel));
}

llvm::TargetMachine &sharedMachine() {
  static std::unique_ptr<llvm::TargetMachine> machine = makeMachine();
  return *machine;
}

void setMachine(llvm::Module &module) {
  module.setTargetTriple(compat::TripleArgument(triple));
  module.setDataLayout(sharedMachine().createDataLayout());
}

} // namespace clc::lift
