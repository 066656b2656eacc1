// The passes that every back end runs.

#ifndef CLC_BACKEND_LIFT_PASSES_H
#define CLC_BACKEND_LIFT_PASSES_H

#include "Backend/Lift/Conventions.h"
#include "Transforms/PassTable.h"
#include "Transforms/Rewrite.h"

#include <llvm/IR/Module.h>

namespace clc::lift {

using transforms::PassOptions;
using transforms::rewriteEach;

using OnFunction = void(llvm::Function &); ///< Called for each definition.
using OnModule = void(llvm::Module &);
using WithOptions = void(llvm::Module &, const PassOptions &);

OnModule dropSharedRestrict;
OnModule applyMathOptions;
OnModule keepBranchesApart;
OnFunction guardFloatCorners;
OnModule optimize;
OnFunction alignVariables;
OnFunction lowerCopies;

/// Turns every constant expression, and every aggregate that holds an address, into instructions.
void spellOutConstants(llvm::Function &function);

/// LLVM 15's InstCombine makes `x <= 0` of the test in `x < 0 ? -0.0f : x`, unless it can't see the
/// constant.
OnFunction hideNegativeZeros;
OnFunction revealNegativeZeros;

/// Whether its function, and those that it calls, only load through the pointer.
bool isOnlyRead(const llvm::Argument &argument);

/// Of floats. With the flag afn, it may be as rough as OpenCL allows.
bool isDivisionOrRoot(const llvm::Instruction &instruction);

/// Brings in the builtins that the module calls, from the first extent that has them all.
void linkBuiltins(llvm::Module &module, llvm::ArrayRef<llvm::StringRef> extents,
                  const PassOptions &options);

/// Defines `llvm::StringRef function()`, which gives the bytes of a file of the build.
#define CLC_EMBED_FILE(function, path)                                                             \
  asm(".pushsection .rodata\n.balign 4\n" #function "Begin: .incbin \"" path "\"\n" #function      \
      "End: .byte 0\n.popsection");                                                                \
  extern "C" __attribute__((visibility("hidden"))) const char function##Begin[], function##End[];  \
  static llvm::StringRef function() {                                                              \
    return {function##Begin, static_cast<std::size_t>(function##End - function##Begin)};           \
  }

/// Defines `function()`, which gives the library that clc_embed_builtins has made.
#define CLC_EMBED_LIBRARY(function)                                                                \
  CLC_EMBED_FILE(function##0, CLC_LIBRARY "0.bc")                                                  \
  CLC_EMBED_FILE(function##1, CLC_LIBRARY "1.bc")                                                  \
  CLC_EMBED_FILE(function##2, CLC_LIBRARY "2.bc")                                                  \
  static std::array<llvm::StringRef, 3> function() {                                               \
    return {function##0(), function##1(), function##2()};                                          \
  }

} // namespace clc::lift

#endif
