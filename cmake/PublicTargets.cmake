# The targets that other projects use. They have the same names after add_subdirectory as after
# find_package. Sets CLC_PUBLIC_LIBRARIES, CLC_SHARED_LIBRARIES, CLC_COMMANDS and
# CLC_HELPER_PROGRAMS.

function(clc_publish_library target name)
  add_library(clc::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME clc-${name})
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

# clc_join_libraries(TARGET STATIC|SHARED LIBRARIES...): one library of the others' objects.
function(clc_join_libraries target kind)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} ${kind} ${objects})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
endfunction()

# The reader's archive holds all that knows no API, so that each API's runtime can stand on it.
set(CLC_READER_PARTS clcBase clcFormat clcChoice clcStore)
clc_join_libraries(clcReader STATIC ${CLC_READER_PARTS})
# The installed package finds zstd by itself, without pkg-config.
target_link_libraries(clcReader INTERFACE "$<BUILD_INTERFACE:${CLC_ZSTD_TARGET}>"
                      "$<INSTALL_INTERFACE:clc::zstd>" ${CLC_SYSTEM_LIBRARIES})
clc_join_libraries(clcRuntime STATIC clcOpenCL clcOpenCLCalls)
target_link_libraries(clcRuntime INTERFACE clcReader "$<INSTALL_INTERFACE:clc::opencl-headers>")
# It defines OpenCL's functions itself, so its users need only the headers.
target_include_directories(clcRuntime SYSTEM INTERFACE "$<BUILD_INTERFACE:${OpenCL_INCLUDE_DIRS}>")

set(CLC_PUBLIC_LIBRARIES clcReader clcRuntime)
set(CLC_SHARED_LIBRARIES "")
set(CLC_COMMANDS "")
set(CLC_HELPER_PROGRAMS "")

clc_publish_library(clcReader reader)
clc_publish_library(clcRuntime runtime)
if(TARGET clcVulkanCore)
  clc_join_libraries(clcVulkan STATIC clcVulkanCore)
  target_link_libraries(clcVulkan INTERFACE clcReader "$<INSTALL_INTERFACE:clc::vulkan-headers>")
  target_include_directories(clcVulkan SYSTEM INTERFACE
                             "$<BUILD_INTERFACE:${CLC_VULKAN_INCLUDE_DIR}>")
  clc_publish_library(clcVulkan vulkan)
  list(APPEND CLC_PUBLIC_LIBRARIES clcVulkan)
endif()
if(CLC_SHARED_RUNTIME)
  include("${CMAKE_CURRENT_LIST_DIR}/SharedRuntime.cmake")
endif()

if(NOT CLC_BUILD_TOOLS)
  return()
endif()

set(CLC_COMMANDS clc-compile clc-link clc-reflect clc-bake clc-run clc-cache)
set(CLC_HELPER_PROGRAMS clc-worker cl_offline_compiler clspv)
if(TARGET clc-backend-worker)
  list(APPEND CLC_HELPER_PROGRAMS clc-backend-worker)
endif()
foreach(program IN LISTS CLC_COMMANDS CLC_HELPER_PROGRAMS)
  add_executable(clc::${program} ALIAS ${program})
endforeach()

# One shared library that exports only CLC_API, so that its users need none of our dependencies'
# development packages and can have their own SPIRV-Tools. These objects define the API.
add_library(clcCompiler SHARED
  $<TARGET_OBJECTS:clcJobs> $<TARGET_OBJECTS:clcReflection> $<TARGET_OBJECTS:clcSupport>)
target_link_libraries(clcCompiler PRIVATE clcJobs)
target_compile_features(clcCompiler INTERFACE cxx_std_20)
set(exports "${CMAKE_CURRENT_LIST_DIR}/Exports/compiler.map")
target_link_options(clcCompiler PRIVATE "LINKER:--version-script=${exports}" LINKER:--gc-sections)
set_target_properties(clcCompiler PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS "${exports}"
  LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
add_dependencies(clcCompiler clc-worker)
clc_publish_library(clcCompiler compiler)
list(APPEND CLC_PUBLIC_LIBRARIES clcCompiler)
