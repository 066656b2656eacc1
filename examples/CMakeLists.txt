add_subdirectory(fill-buffer)
clc_configure_target(fill-buffer)
set_target_properties(fill-buffer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>/bin")
# The generated header follows the kernels' naming, not this project's.
set_target_properties(builtin_kernels PROPERTIES SYSTEM ON)
