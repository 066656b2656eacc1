// The translator spends longer on each element of a table than Clang takes to parse it. So large
// tables of plain numbers go round it: it gets zeros, and the values are written afterwards.

#ifndef CLC_BACKEND_SPIRV_LARGETABLES_H
#define CLC_BACKEND_SPIRV_LARGETABLES_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

#include <map>

namespace llvm {
class Constant;
class Module;
} // namespace llvm

namespace clc::backend {

/// Initial values by the name of their variable. They live as long as the LLVMContext.
using LargeTables = std::map<std::string, const llvm::Constant *>;

LargeTables takeLargeTables(llvm::Module &module);

/// Fails if the module has too few ids for them. `source` names it then.
Status restoreLargeTables(const LargeTables &tables, spirv::Module &module,
                          std::string_view source);

} // namespace clc::backend

#endif
