# What the layer and clc-run tell each other. It needs no OpenCL.
clc_add_library(clcLayerProtocol Channel.cpp Options.cpp USES clcReader clcSupport
                HEADERS Channel.h Options.h Protocol.h)

# What the layer and clc-bake both ask of a driver.
clc_add_library(clcLayerBuilds Entry.cpp KernelFacts.cpp Order.cpp
                USES clcLayerProtocol clcRuntime)

add_library(clc-layer MODULE
  Builds.cpp
  Cache.cpp
  Compile.cpp
  Drivers.cpp
  Extensions.cpp
  Layer.cpp
  Next.cpp
  Programs.cpp
  Queries.cpp
  Record.cpp
  Replay.cpp
  Serve.cpp
  Tools.cpp
  "${PROJECT_SOURCE_DIR}/tools/Common/StaticFormat.cpp")
set_source_files_properties("${PROJECT_SOURCE_DIR}/tools/Common/StaticFormat.cpp" PROPERTIES
                            COMPILE_DEFINITIONS FMT_HEADER_ONLY)
clc_configure_target(clc-layer)
target_link_libraries(clc-layer PRIVATE clcLayerBuilds)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
target_link_options(clc-layer PRIVATE LINKER:-z,nodelete "LINKER:--version-script=${exports}"
                    LINKER:--as-needed LINKER:--gc-sections)
if(NOT CLC_SANITIZE AND NOT CLC_SANITIZE_THREADS)
  # A driver may need a newer libstdc++ than the system's, and could not load it after ours.
  target_link_options(clc-layer PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(clc-layer PROPERTIES LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/libexec/clc-tools>")
