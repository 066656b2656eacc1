set(preludes "")
foreach(file IN ITEMS Prelude.inc Prelude2.inc)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND preludes "\n${text}")
endforeach()
file(CONFIGURE OUTPUT PreludeText.inc CONTENT "R\"prelude(@preludes@)prelude\"\n" @ONLY)

clc_add_library(clcBindings
  EmitC.cpp
  EmitCxx.cpp
  KernelSets.cpp
  Layouts.cpp
  Names.cpp
  Twins.cpp
  USES clcReflection)
target_include_directories(clcBindings PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
