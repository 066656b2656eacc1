clc_add_program(clc-bake
  Bake.cpp
  Constants.cpp
  Devices.cpp
  Main.cpp
  USES clcContainer clcCubin clcLayerParts clcReflection clcRuntime clcSpirvLink clcSpirvReflect
       clcSupport clcToolCommon)
