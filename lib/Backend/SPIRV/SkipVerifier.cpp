// The shortcut skip-verifier. Translator 15 verifies the whole IR after each of seven passes, and
// ignores the verdict. It gets this function under the versioned name that only it asks for, so
// llvm::verifyModule stays the real one for everybody else.

#include "Support/Switches.h"

#include <llvm/IR/Verifier.h>

namespace clc::backend {

bool verifyForTranslator(const llvm::Module &, llvm::raw_ostream *, bool *) asm("clc_verify");

bool verifyForTranslator(const llvm::Module &module, llvm::raw_ostream *faults,
                         bool *hasBrokenDebugInfo) {
  return !isShortcutOn("skip-verifier") && llvm::verifyModule(module, faults, hasBrokenDebugInfo);
}

asm(".symver clc_verify, " CLC_VERIFIER_SYMBOL);

} // namespace clc::backend
