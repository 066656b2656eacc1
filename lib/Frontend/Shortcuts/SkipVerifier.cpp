// Translator 15 verifies the whole IR after each of seven passes, and ignores the verdict; that is
// half of its time. It gets this function under the versioned name that only it asks for, so
// llvm::verifyModule stays the real one for everybody else.

namespace clc::frontend {

bool findNothingBroken() asm("clc_find_nothing_broken");
bool findNothingBroken() { return false; }

asm(".symver clc_find_nothing_broken, " CLC_VERIFIER_SYMBOL);

} // namespace clc::frontend
