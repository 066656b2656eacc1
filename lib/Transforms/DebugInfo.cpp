// The passes on debug information.

#include "Transforms/Passes.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace clc::transforms {

void dropUsingDirectives(llvm::Module &module) {
  for (llvm::DICompileUnit *unit : module.debug_compile_units())
    unit->replaceImportedEntities({});
  for (llvm::Function &function : module) {
    llvm::DISubprogram *description = function.getSubprogram();
    if (!description || !description->isDistinct())
      continue;
    llvm::SmallVector<llvm::Metadata *> kept;
    for (llvm::DINode *node : description->getRetainedNodes())
      if (!llvm::isa<llvm::DIImportedEntity>(node))
        kept.push_back(node);
    constexpr unsigned retainedNodes = 7;
    description->replaceOperandWith(retainedNodes, llvm::MDTuple::get(module.getContext(), kept));
  }
}

} // namespace clc::transforms
