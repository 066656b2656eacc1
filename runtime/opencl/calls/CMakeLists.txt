# What only needs to compile against OpenCL. Whoever links it says where the functions come from.
add_library(clcOpenCLHeaders INTERFACE)
target_include_directories(clcOpenCLHeaders SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})

clc_add_library(clcOpenCLCalls Calls.c Loader.c USES clcBase clcOpenCLHeaders)
# Exported from a program, they would be found in the place of the loader's.
if(NOT WIN32)
  set_source_files_properties(Calls.c PROPERTIES COMPILE_OPTIONS -fvisibility=hidden)
endif()
