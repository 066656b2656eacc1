clc_add_library(clcSpirvReflect
  Arguments.cpp
  FeatureUse.cpp
  Kernels.cpp
  Needs.cpp
  Reflect.cpp
  Scalars.cpp
  SymbolNames.cpp
  Types.cpp
  USES clcReflection clcSpirv clcTarget)
