// The passes on debug information.

#include "Backend/SPIRV/Legalize/Passes.h"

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
  for (llvm::DIType *type : finder.types())
    if (auto *composite = llvm::dyn_cast<llvm::DICompositeType>(type))
      composite->replaceTemplateParams({});
  for (llvm::DISubprogram *function : finder.subprograms())
    for (llvm::DISubprogram *each : {function, function->getDeclaration()})
      if (each && each->getTemplateParams())
        each->replaceOperandWith(functionParameters, llvm::MDTuple::get(module.getContext(), {}));
}

} // namespace clc::transforms
