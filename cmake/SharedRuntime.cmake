# The reader and the runtime as shared libraries, made of the static ones' objects. The runtime's
# holds the reader too, since it uses more of it than reader.h declares.

# Changes only with a release that breaks the rules at the top of reader.h.
set(CLC_RUNTIME_ABI 1)

# Lets a library export the functions of these lists in the folder Exports, and nothing else. A test
# holds each list to the public header of its name.
function(clc_export_functions target)
  set(functions "")
  foreach(name IN LISTS ARGN)
    set(file "${PROJECT_SOURCE_DIR}/cmake/Exports/${name}.txt")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" listed)
    list(APPEND functions ${listed})
  endforeach()

  set(stem "${PROJECT_BINARY_DIR}/package/${target}")
  if(WIN32)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT "${stem}.def" CONTENT "EXPORTS\n${lines}\n")
    target_sources(${target} PRIVATE "${stem}.def")
  else()
    file(CONFIGURE OUTPUT "${stem}.map" CONTENT "{ global: ${functions}; local: *; };\n")
    target_link_options(${target} PRIVATE "LINKER:--version-script=${stem}.map")
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS "${stem}.map")
  endif()
endfunction()

# clc_add_shared_library(TARGET NAME STATIC_LIBRARIES...)
function(clc_add_shared_library target name)
  clc_join_libraries(${target} SHARED ${ARGN})
  target_link_libraries(${target} PRIVATE ${ARGN})
  clc_publish_library(${target} ${name}-shared)
  # On Windows, the import library must not take the name of the static one.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME clc-${name} ARCHIVE_OUTPUT_NAME clc-${name}-shared SOVERSION ${CLC_RUNTIME_ABI}
    LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
  if(MINGW)
    set_target_properties(${target} PROPERTIES PREFIX "")
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()

clc_add_shared_library(clcSharedReader reader clcBase clcFormat)
clc_export_functions(clcSharedReader reader)

clc_add_shared_library(clcSharedRuntime runtime clcOpenCL clcOpenCLCalls ${CLC_READER_PARTS})
clc_export_functions(clcSharedRuntime reader runtime)
target_link_libraries(clcSharedRuntime INTERFACE OpenCL::OpenCL)

set(CLC_SHARED_LIBRARIES clcSharedReader clcSharedRuntime)
