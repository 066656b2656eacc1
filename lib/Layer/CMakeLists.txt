# What needs no OpenCL, for the tests and clc-run.
clc_add_library(clcLayerParts Includes.cpp Macros.cpp USES clcSupport)

# For the layer and clc-store.
clc_add_library(clcLayerCache Cache.cpp KernelFacts.cpp Request.cpp
                "${PROJECT_SOURCE_DIR}/tools/Common/StaticFormat.cpp" USES clcLayerParts clcRuntime)
set_source_files_properties("${PROJECT_SOURCE_DIR}/tools/Common/StaticFormat.cpp" PROPERTIES
                            COMPILE_DEFINITIONS FMT_HEADER_ONLY)
# A driver may need a newer libstdc++ than the system's, and could not load it after ours.
target_link_options(clcLayerCache INTERFACE -static-libstdc++ -static-libgcc LINKER:--as-needed
                    LINKER:--gc-sections)

add_library(clc-layer MODULE
  Builds.cpp
  Compile.cpp
  Layer.cpp
  Next.cpp
  Postpone.cpp
  Programs.cpp
  Queries.cpp
  Record.cpp
  Replay.cpp
  Serve.cpp
  Tools.cpp)
clc_configure_target(clc-layer)
target_link_libraries(clc-layer PRIVATE clcCubin clcLayerCache)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
target_link_options(clc-layer PRIVATE LINKER:-z,nodelete "LINKER:--version-script=${exports}")
set_target_properties(clc-layer PROPERTIES LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/libexec/clc-tools>")
