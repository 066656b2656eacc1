// The specialization constants of a link: one meaning for each id, and the values to freeze.

#ifndef CLC_SPIRV_LINK_SPECCONSTANTS_H
#define CLC_SPIRV_LINK_SPECCONSTANTS_H

#include "SPIRV/Link/Linker.h"
#include "SPIRV/Link/Merge.h"

namespace clc::spirv {

/// Checks that the inputs agree on the type, name and default of each id, and reads the settings
/// of --spec-constant against them. Constants that agree become one when the inputs are merged.
Result<ConstantValues> resolveSpecConstants(std::span<const Input> inputs,
                                            std::span<const std::string> settings);

/// Makes ordinary constants of those with a value, and folds what depends on them.
void freezeSpecConstants(Module &module, const ConstantValues &values);

/// Removes the specialization constants that nothing uses. Returns whether there were any.
bool removeUnusedSpecConstants(Module &module);

} // namespace clc::spirv

#endif
