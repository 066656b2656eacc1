#include "SPIRV/Repair/Repair.h"

namespace clc::spirv {

void repair(Module &module) {
  inlineGetters(module);
  mergeRepeatedPhiInputs(module);
  repairLoopMerges(module);
  removeRepeatedDecorations(module);
  replaceWideIntegers(module);
  mergeRepeatedHandleTypes(module);
  orderGlobals(module);
  repairAddressConstants(module);
  repairPrintfFormats(module);
  repairImageGradients(module);
  repairImageQueries(module);
  repairConstantCasts(module);
  repairConstantOffsets(module);
  repairDebugInfo(module);
}

} // namespace clc::spirv
