set(spec_constant_header "${PROJECT_SOURCE_DIR}/include/clc-tools/spec_constant.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${spec_constant_header}")
file(READ "${spec_constant_header}" spec_constant_text)
file(CONFIGURE OUTPUT SpecConstantHeader.inc CONTENT "R\"header(@spec_constant_text@)header\"" @ONLY)

clc_add_library(clcPack
  Embed/Flatten.cpp
  Embed/Headers.cpp
  Embed/Lexer.cpp
  Embed/Macros.cpp
  Embed/Source.cpp
  Pack.cpp
  USES clcContainer clcSpirv clcSpirvReflect)
target_include_directories(clcPack PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

clc_add_library(clcLink Link.cpp USES clcPack clcSpirvLink)
