// Mends what SPIRV-LLVM-Translator writes wrongly. Each pass says what goes wrong without it.

#ifndef CLC_SPIRV_REPAIR_REPAIR_H
#define CLC_SPIRV_REPAIR_REPAIR_H

#include "SPIRV/Module.h"

namespace clc::spirv {

/// Makes the translator's bytes readable. It writes a linkage type of its own for the helpers
/// that it adds, and a storage class of -1 for references in debug information.
void removeUnknownOperands(std::string &bytes);

/// Runs all of the passes below. What depends on the SPIR-V version is left to setVersion.
void repair(Module &module);

/// The frontend names so the functions, of one block and no parameters, that it adds only to speed
/// the translator up.
constexpr std::string_view getterName = "clc.getter";
void inlineGetters(Module &module);

/// A switch with several cases for one block gives a phi that names the predecessor as often.
void mergeRepeatedPhiInputs(Module &module);
/// OpLoopMerge is written with a merge block that another loop has too, or away from its branch.
void repairLoopMerges(Module &module);
/// Decorations are repeated on instructions that are used before they are defined.
void removeRepeatedDecorations(Module &module);
/// A sampler or reservation that comes from a builtin has another type than a parameter does.
void mergeRepeatedHandleTypes(Module &module);
/// An OpSpecConstantOp may come before its operands.
void orderGlobals(Module &module);
/// With opaque pointers, a constant cast to a generic pointer also changes the pointee type.
void repairConstantCasts(Module &module);
/// With opaque pointers, an offset in bytes is applied to a pointer to something larger.
void repairConstantOffsets(Module &module);
/// A table of addresses is an OpConstantComposite, which may hold only plain constants.
void repairAddressConstants(Module &module);
/// With opaque pointers, the format of printf is a pointer to an array and not to a char.
void repairPrintfFormats(Module &module);
/// The gradients of a 3D image have OpenCL C's four components, where SPIR-V wants three.
void repairImageGradients(Module &module);
/// The size of a multisampled image is asked at a mipmap level, which it does not have.
void repairImageQueries(Module &module);
/// Full debug information has operands of the wrong kind, and uses before definitions.
void repairDebugInfo(Module &module);
/// 128-bit integers, which are by now only moved about, need a type that every driver has.
void replaceWideIntegers(Module &module);

} // namespace clc::spirv

#endif
