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

# A path of the build folder would change the build id, even though installing removes it.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# The cache tells builds of the compiler apart by this id.
if(CLC_BUILD_TOOLS)
  add_link_options(LINKER:--build-id)
endif()

# Gives a target the project's warnings and include folders.
function(clc_configure_target target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic
      -Wno-missing-field-initializers $<$<BOOL:${CLC_WARNINGS_AS_ERRORS}>:-Werror>
      # GCC 12 reports overlapping copies inside std::string's own operator+, and in a unity build
      # takes each source for a header.
      "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-subobject-linkage>")
  endif()
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  # Most of the time for a C++ file goes into the headers of LLVM and the standard library.
  get_target_property(sources ${target} SOURCES)
  if(sources MATCHES "\\.cpp(;|$)")
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ${CLC_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 10)
  endif()
endfunction()

# Sets `result` to the headers of a folder, and of those below it that are no library of their own.
function(clc_find_headers folder result)
  file(GLOB headers CONFIGURE_DEPENDS "${folder}/*.h" "${folder}/*.def")
  file(GLOB children LIST_DIRECTORIES true "${folder}/*")
  foreach(child IN LISTS children)
    if(IS_DIRECTORY "${child}" AND NOT EXISTS "${child}/CMakeLists.txt")
      clc_find_headers("${child}" more)
      list(APPEND headers ${more})
    endif()
  endforeach()
  set(${result} ${headers} PARENT_SCOPE)
endfunction()

# Lets a library and its users include its headers by their paths, less a leading lib or tools. No
# folder of sources is on an include path, so a header of an undeclared library is not found.
function(clc_offer_headers target)
  set(offered "${CMAKE_CURRENT_BINARY_DIR}/${target}-headers")
  foreach(header IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH header)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${header}")
    string(REGEX REPLACE "^(lib|tools|test)/(.*)" "\\2" name "${name}")
    file(CONFIGURE OUTPUT "${offered}/${name}" CONTENT "#include \"@header@\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${offered}>")
endfunction()

# clc_add_library(NAME SOURCES... [USES LIBRARIES...] [HEADERS FILES...]): an internal library.
# By default its headers are those of its folder.
function(clc_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HEADERS")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  clc_configure_target(${name})
  if(NOT arg_HEADERS)
    clc_find_headers("${CMAKE_CURRENT_SOURCE_DIR}" arg_HEADERS)
  endif()
  clc_offer_headers(${name} ${arg_HEADERS})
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
