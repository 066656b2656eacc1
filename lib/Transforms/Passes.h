// The passes that serve more than the translator. Backend/SPIRV/Legalize/Passes.def gives their
// order and the reason for each.

#ifndef CLC_TRANSFORMS_PASSES_H
#define CLC_TRANSFORMS_PASSES_H

#include "Transforms/PassTable.h"
#include "Transforms/Rewrite.h"

namespace clc::transforms {

using OnFunction = void(llvm::Function &); ///< Called for each definition.
using OnModule = void(llvm::Module &);
using WithOptions = void(llvm::Module &, const PassOptions &);

// OpenCL's meaning, where Clang's IR has another.
OnModule removeUnreachableSymbols;
OnFunction compareAsGeneric;
OnFunction guardVectorDivisors;
WithOptions checkBounds;
OnModule waitOnPrivateEvents;
OnModule boundDimensions;

// The optimiser.
WithOptions promoteManyVariables;
WithOptions optimize;

// What a module can hold, whichever back end takes it.
OnModule placeTables;
OnFunction bypassPrivateCasts;
OnFunction replaceNamedCasts;
OnModule packParameters;
OnModule splitLongTables;
OnModule sizeImportedArrays;
OnModule completeSamplers;
OnFunction indexEmptyArraysAsPointers;
OnFunction compareHandlesAsIntegers;
OnFunction branchOnHandleSelects;
OnFunction loadNullHandles;
OnFunction exchangeFloatsAsIntegers;
OnFunction loopAtomicUpdates;
OnFunction shuffleVariableBroadcasts;
OnFunction lowerSelectsAndComparisons;
OnFunction retypeOddVariables;
OnFunction scalarizeOddVectors;
OnFunction promoteBits;
OnFunction promoteOddIntegers;
OnFunction splitWideIntegers;
WithOptions checkExpressible;
WithOptions checkLimits;
WithOptions checkInitializers;

// What drivers get wrong or lack.
WithOptions inferAddressSpaces;
OnFunction copyWrittenArguments;

} // namespace clc::transforms

#endif
