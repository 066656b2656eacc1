#include "Transforms/PassTable.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace clc::transforms {

Status run(const Pass &pass, llvm::Module &module, const PassOptions &options) {
  pass.apply(module, options);
  std::string faults;
  llvm::raw_string_ostream stream(faults);
  if (options.verifyEach && llvm::verifyModule(module, &stream))
    return internalError(module.getModuleIdentifier(),
                         std::string("the IR is broken after ") + pass.name + ": " + faults);
  return ok();
}

} // namespace clc::transforms
