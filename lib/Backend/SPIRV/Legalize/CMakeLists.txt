clc_add_library(clcSpirvLegalize
  Blocks.cpp
  Constants.cpp
  Conversions.cpp
  DebugInfo.cpp
  Enqueue.cpp
  Fences.cpp
  Getters.cpp
  HandleVariables.cpp
  Intrinsics.cpp
  Order.cpp
  Placeholders.cpp
  Symbols.cpp
  USES clcSpirv clcTransforms)
clc_use_llvm(clcSpirvLegalize)
