clc_add_library(clcSpirvReflect
  Arguments.cpp
  FeatureLines.cpp
  FeatureUse.cpp
  Kernels.cpp
  Needs.cpp
  PrivateMemory.cpp
  Reflect.cpp
  Scalars.cpp
  SymbolNames.cpp
  Types.cpp
  Vulkan.cpp
  USES clcReflection clcSpirv clcTarget)
