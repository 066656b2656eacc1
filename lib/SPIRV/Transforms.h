// Changes to a whole module that both the compiler and the linker make.

#ifndef CLC_SPIRV_TRANSFORMS_H
#define CLC_SPIRV_TRANSFORMS_H

#include "SPIRV/Index.h"
#include "SPIRV/ReservedNames.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

/// Makes every use of a key a use of its value. Definitions, names and decorations keep their ids.
void replaceUses(Module &module, const std::unordered_map<Id, Id> &replacements);

/// Removes the functions, variables, constants and types that no entry point or export reaches,
/// and the names and decorations of ids that are gone. Constants with a SpecId count as reached.
void removeUnused(Module &module);

/// Makes a module final: drops its exports and all that no kernel reaches, and folds each entry
/// point that only calls its kernel's body into that body.
void keepOnlyKernels(Module &module);

/// Has every kernel run the constructors of program-scope variables, unless a launch has done so.
/// Their entry points stay, and do no harm if a driver runs them too. A second call changes
/// nothing.
void constructAtLaunch(Module &module);
/// After that, only a later link needs those entry points, and PoCL 7.1 fails on them.
void dropInitializers(Module &module);

/// Puts each global after those that it uses; debug information keeps its order. Returns the
/// variables of a cycle that prevents this, if there is one.
std::vector<Id> sortGlobals(Module &module);

/// Lists in each entry point the variables that the module's version asks for.
void rebuildInterfaces(Module &module);

/// Gives each SpecId one constant. An id with two types or defaults is an error.
Status mergeSpecConstants(Module &module, std::string_view name);

/// Replaces each OpCompositeConstruct that lists all its parts. Translator 15, which drivers read
/// modules with, crashes on one whose parts are not constants.
void insertPartsOneByOne(Module &module);

/// Removes types, scopes and variables from the debug information, and leaves the lines.
void removeDebugInfo(Module &module);

/// Removes names, debug information and the strings that reflection reads.
void strip(Module &module);

/// Numbers the ids from 1 in order of appearance.
void renumber(Module &module);

} // namespace clc::spirv

#endif
