clc_add_library(clcSpirvLink
  Bind.cpp
  Calls.cpp
  DeadCode.cpp
  Evaluate.cpp
  Fold.cpp
  Kernels.cpp
  Linker.cpp
  MathOptions.cpp
  Merge.cpp
  Names.cpp
  Scalar.cpp
  Signatures.cpp
  SpecConstants.cpp
  Symbols.cpp
  USES clcReflection clcSpirv clcSpirvReflect)
