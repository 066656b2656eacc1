add_library(via-spirv MODULE ViaSpirv.c)
clc_configure_target(via-spirv)
target_include_directories(via-spirv PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(via-spirv PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(via-spirv PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/test/bin>")
