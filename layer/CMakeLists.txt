add_subdirectory(protocol)
add_subdirectory(keys)

add_library(clc-layer MODULE
  Builds.cpp
  Cache.cpp
  CheckedLaunches.cpp
  CheckedPrograms.cpp
  Compile.cpp
  Drivers.cpp
  Extensions.cpp
  Layer.cpp
  LoadPtx.cpp
  Next.cpp
  Profile.cpp
  Programs.cpp
  Queries.cpp
  Record.cpp
  Replay.cpp
  Serve.cpp
  Tools.cpp
  Watch.cpp)
clc_configure_target(clc-layer)
file(GLOB headers CONFIGURE_DEPENDS *.h)
clc_offer_headers(clc-layer ${headers})
target_link_libraries(clc-layer PRIVATE clcLayerKeys clcStaticFormat)
# Next.cpp defines the functions, to go down the chain of layers.
target_include_directories(clc-layer PRIVATE
  $<TARGET_PROPERTY:clcOpenCLCalls,INTERFACE_INCLUDE_DIRECTORIES>)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
target_link_options(clc-layer PRIVATE LINKER:-z,nodelete "LINKER:--version-script=${exports}"
                    LINKER:--as-needed LINKER:--gc-sections)
if(NOT CLC_SANITIZE AND NOT CLC_SANITIZE_THREADS)
  # A driver may need a newer libstdc++ than the system's, and could not load it after ours.
  target_link_options(clc-layer PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(clc-layer PROPERTIES LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/libexec/clc-tools>")
