set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Prelude.inc)
file(READ Prelude.inc prelude)
file(CONFIGURE OUTPUT PreludeText.inc CONTENT "R\"prelude(\n@prelude@)prelude\"\n" @ONLY)

clc_add_library(clcBindings
  EmitC.cpp
  EmitCxx.cpp
  KernelSets.cpp
  Layouts.cpp
  Names.cpp
  Twins.cpp
  USES clcReflection)
target_include_directories(clcBindings PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
