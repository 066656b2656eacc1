# An OpenCL driver that interprets PTX, so that the tests can run it without a GPU.
add_library(PtxInterpreter MODULE
  Arithmetic.cpp Convergence.cpp DeviceInfo.cpp Driver.cpp Floats.cpp Launch.cpp Lexer.cpp
  Memory.cpp Opcodes.cpp Parse.cpp Printf.cpp Thread.cpp)
clc_configure_target(PtxInterpreter)
target_include_directories(PtxInterpreter PRIVATE
  $<TARGET_PROPERTY:OpenCL::OpenCL,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_options(PtxInterpreter PRIVATE -frounding-math -ffp-contract=off
  # Python loads it, and brings no sanitizer's runtime.
  -fno-sanitize=all)
set_target_properties(PtxInterpreter PROPERTIES LINK_OPTIONS "")
file(GENERATE OUTPUT interpreter.icd CONTENT "$<TARGET_FILE:PtxInterpreter>\n")
