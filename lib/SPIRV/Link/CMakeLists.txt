clc_add_library(clcSpirvLink
  Bind.cpp
  Contraction.cpp
  DeadCode.cpp
  Declarations.cpp
  Evaluate.cpp
  Fold.cpp
  Kernels.cpp
  Linker.cpp
  Literals.cpp
  MathOptions.cpp
  Merge.cpp
  Names.cpp
  Recursion.cpp
  Signatures.cpp
  SpecConstants.cpp
  Symbols.cpp
  USES clcFormat clcReflection clcSpirv clcSpirvReflect)
