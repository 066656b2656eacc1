clc_add_library(clcSpirvReflect
  Arguments.cpp
  FeatureUse.cpp
  Kernels.cpp
  Reflect.cpp
  Types.cpp
  USES clcReflection clcSpirv clcTarget)
