add_subdirectory(fill-buffer)
add_subdirectory(image-pipeline)
foreach(example IN ITEMS fill-buffer image-pipeline)
  clc_configure_target(${example})
  set_target_properties(${example} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>/bin")
endforeach()
# The generated headers follow the kernels' naming, not this project's.
set_target_properties(builtin_kernels pipeline PROPERTIES SYSTEM ON)
