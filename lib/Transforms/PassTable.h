// A row of a table of passes on LLVM IR. Each back end has such a table.

#ifndef CLC_TRANSFORMS_PASSTABLE_H
#define CLC_TRANSFORMS_PASSTABLE_H

#include "Support/Diagnostics.h"
#include "Target/CompileOptions.h"
#include "Target/Features.h"

#include <functional>
#include <span>

namespace llvm {
class GlobalValue;
class Module;
class Twine;
} // namespace llvm

namespace clc::transforms {

/// The pipeline has steps of the front end between these.
enum class Stage { Place, Prune, Lower };

struct PassOptions {
  OptLevel optLevel = OptLevel::O2;
  FeatureSet features;
  /// For faults of the program. `problem` continues a sentence that starts with `where`'s name.
  std::function<void(const llvm::GlobalValue &where, const llvm::Twine &problem)> reportProblem;
  bool verifyEach = false;
  BoundsChecks boundsChecks = BoundsChecks::None;
  bool keepsLines = true; ///< False if the module has them only for the reports of bad accesses.
};

struct Pass {
  Stage stage;
  const char *name;
  const char *reason;
  void (*apply)(llvm::Module &, const PassOptions &);
};

/// Fails only if the IR is verified and the pass broke it.
Status run(const Pass &pass, llvm::Module &module, const PassOptions &options);

} // namespace clc::transforms

#endif
