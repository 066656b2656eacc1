# How this project's own libraries and programs are compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

# -O3 takes longer to build and gives no faster tools.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# A project that includes this one and names no build type still wants a fast kernel compiler.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ")
endif()

# The cache tells builds of the compiler apart by this id.
add_link_options(LINKER:--build-id)

# Gives a target the project's warnings and include folders.
function(clc_configure_target target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    $<$<BOOL:${CLC_WARNINGS_AS_ERRORS}>:-Werror>
    # GCC 12 reports overlapping copies inside std::string's own operator+.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/lib")
endfunction()

# clc_add_library(NAME SOURCES... [USES LIBRARIES...]): an internal library.
function(clc_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  clc_configure_target(${name})
  target_link_libraries(${name} PUBLIC ${arg_USES})
endfunction()

# clc_add_program(NAME SOURCES... [USES LIBRARIES...] [FOLDER DIR]): a program that is built into
# DIR of the build tree, by default bin.
function(clc_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "USES")
  if(NOT arg_FOLDER)
    set(arg_FOLDER bin)
  endif()
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  clc_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  # The generator expression keeps multi-config generators from adding a folder, so that the tools
  # find the worker in the same place as in an installed tree.
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${arg_FOLDER}>")
endfunction()
