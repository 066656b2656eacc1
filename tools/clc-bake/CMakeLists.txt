clc_add_program(clc-bake
  Bake.cpp
  Constants.cpp
  Devices.cpp
  Main.cpp
  Repeat.cpp
  USES clcContainer clcCubin clcLayerKeys clcReflection clcOpenCL clcSpirvLink clcSpirvReflect
       clcSupport clcToolCommon)
