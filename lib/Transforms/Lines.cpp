#include "Transforms/Lines.h"

#include <llvm/IR/Module.h>

namespace clc::transforms {

Lines::Lines(llvm::Module &module) : builder(module), noFile(builder.createFile("-", "")) {
  builder.createCompileUnit(llvm::dwarf::DW_LANG_OpenCL, noFile, "", /*isOptimized=*/true, "", 0,
                            "", llvm::DICompileUnit::LineTablesOnly);
}

llvm::DILocation *Lines::at(llvm::Function &function, llvm::StringRef file, unsigned line,
                            unsigned column) {
  if (!function.getSubprogram())
    function.setSubprogram(
        builder.createFunction(noFile, function.getName(), "", noFile, 0,
                               builder.createSubroutineType(builder.getOrCreateTypeArray({})), 0,
                               llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
  return llvm::DILocation::get(
      function.getContext(), line, column,
      builder.createLexicalBlockFile(function.getSubprogram(), builder.createFile(file, "")));
}

} // namespace clc::transforms
