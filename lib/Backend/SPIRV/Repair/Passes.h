// The passes that mend what SPIRV-LLVM-Translator writes wrongly. Passes.def lists them.

#ifndef CLC_BACKEND_SPIRV_REPAIR_PASSES_H
#define CLC_BACKEND_SPIRV_REPAIR_PASSES_H

#include "Backend/SPIRV/Repair/Rewrite.h"
#include "Target/Target.h"

#include <variant>

namespace clc::backend {

using OnBytes = void(std::string &); ///< For what keeps a module from being read at all.
using OnModule = void(spirv::Module &);
using ForTarget = void(spirv::Module &, const Target &);

#define PASS(name, function, Signature, reason) Signature function;
#include "Backend/SPIRV/Repair/Passes.def"

struct Repair {
  const char *name;
  const char *reason;
  std::variant<OnBytes *, OnModule *, ForTarget *> apply;

  /// Does nothing for a repair on bytes.
  void applyTo(spirv::Module &module, const Target &target) const {
    if (const auto *onModule = std::get_if<OnModule *>(&apply))
      (*onModule)(module);
    else if (const auto *forTarget = std::get_if<ForTarget *>(&apply))
      (*forTarget)(module, target);
  }
};

/// Those on bytes come first.
inline constexpr Repair allRepairs[] = {
#define PASS(name, function, Signature, reason) {name, reason, function},
#include "Backend/SPIRV/Repair/Passes.def"
};

} // namespace clc::backend

#endif
