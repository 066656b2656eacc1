foreach(name IN ITEMS Prelude VulkanPrelude)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.inc)
  file(READ ${name}.inc prelude)
  file(CONFIGURE OUTPUT ${name}Text.inc CONTENT "R\"prelude(\n@prelude@)prelude\"\n" @ONLY)
endforeach()

clc_add_library(clcBindings
  EmitC.cpp
  EmitCxx.cpp
  KernelSets.cpp
  Layouts.cpp
  Names.cpp
  Twins.cpp
  USES clcReflection)
target_include_directories(clcBindings PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
