# What only needs to compile against OpenCL. Whoever links it says where the functions come from.
add_library(clcOpenCLHeaders INTERFACE)
target_include_directories(clcOpenCLHeaders SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})

clc_add_library(clcOpenCLCalls Calls.c USES clcBase clcOpenCLHeaders)
# Exported from a program, they would be found in the place of the loader's.
set_target_properties(clcOpenCLCalls PROPERTIES C_VISIBILITY_PRESET hidden)
