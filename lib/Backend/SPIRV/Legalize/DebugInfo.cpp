// The passes on debug information.

#include "Backend/SPIRV/Legalize/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfo.h>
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

void dropTemplateParameters(llvm::Module &module) {
  constexpr unsigned functionParameters = 9;
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  llvm::SetVector<llvm::MDNode *> nodes(finder.types().begin(), finder.types().end());
  nodes.insert(finder.subprograms().begin(), finder.subprograms().end());
  // The finder misses the types of variables that were optimised away.
  for (std::size_t next = 0; next < nodes.size(); ++next)
    for (const llvm::MDOperand &operand : nodes[next]->operands())
      if (auto *node = llvm::dyn_cast_or_null<llvm::MDNode>(operand))
        nodes.insert(node);
  for (llvm::MDNode *node : nodes)
    if (auto *composite = llvm::dyn_cast<llvm::DICompositeType>(node))
      composite->replaceTemplateParams({});
    else if (auto *function = llvm::dyn_cast<llvm::DISubprogram>(node);
             function && function->getTemplateParams())
      function->replaceOperandWith(functionParameters, llvm::MDTuple::get(module.getContext(), {}));
}

} // namespace clc::transforms
