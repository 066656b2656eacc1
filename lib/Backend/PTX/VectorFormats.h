// Driver 580 drops the character after a vector of printf, and misreads those of three lanes.

#ifndef CLC_BACKEND_PTX_VECTORFORMATS_H
#define CLC_BACKEND_PTX_VECTORFORMATS_H

#include "Backend/PTX/Conventions.h"

namespace clc::ptx {

/// The format comes first.
using PrintfArguments = llvm::SmallVector<llvm::Value *>;

/// Calls that print the same with scalars alone; several if one would take too many. A call without
/// vectors, or whose format is not known, comes back as it is.
std::vector<PrintfArguments> spellOutVectors(llvm::CallInst &call);

} // namespace clc::ptx

#endif
