# Each folder is up to two CTest tests: its *Test.cpp files are one GoogleTest program, and its
# .cl, .clcpp, .ll, .spvasm and .test files are run by lit. A folder's CMakeLists.txt, if it has
# one, names the former with clc_add_unit_tests and may add tests of its own.

find_package(GTest CONFIG QUIET)
clc_require(GTest_FOUND "GoogleTest" libgtest-dev)
find_package(Python3 QUIET COMPONENTS Interpreter)
clc_require(Python3_FOUND "Python 3" python3)
find_program(CLC_FILECHECK FileCheck HINTS "${CLC_LLVM_PREFIX}/bin")
clc_require(CLC_FILECHECK "FileCheck" llvm-${CLC_LLVM_MAJOR}-tools)
find_file(CLC_LIT NAMES lit.py lit
  HINTS "${CLC_LLVM_PREFIX}/build/utils/lit" "${CLC_LLVM_PREFIX}/bin")
clc_require(CLC_LIT "lit" llvm-${CLC_LLVM_MAJOR}-tools)

# clc_add_unit_tests(NAME SOURCES... [USES LIBRARIES...])
function(clc_add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  clc_add_program(${name} ${arg_UNPARSED_ARGUMENTS} USES ${arg_USES} GTest::gtest_main
                  FOLDER test/bin)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/test")
  # Tests take far longer to optimise than to run.
  target_compile_options(${name} PRIVATE -O0)
  # Some include the C headers of SPIR-V, and others those of C++.
  set_property(TARGET ${name} PROPERTY UNITY_BUILD OFF)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(folder IN LISTS folders)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
  file(GLOB_RECURSE lit_tests ${folder}/*.cl ${folder}/*.clcpp ${folder}/*.ll ${folder}/*.spvasm
       ${folder}/*.test)
  list(FILTER lit_tests EXCLUDE REGEX "/Inputs/")
  if(lit_tests)
    add_test(NAME ${folder} COMMAND Python3::Interpreter "${CLC_LIT}" --succinct --verbose
             --no-progress-bar --show-unsupported "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
    set_tests_properties(${folder} PROPERTIES LABELS lit RUN_SERIAL ON)
  endif()
endforeach()

# The tests that run kernels do so again in each other form.
function(clc_add_tests_as name parameter folder)
  add_test(NAME ${name} COMMAND Python3::Interpreter "${CLC_LIT}" --succinct --verbose
           --no-progress-bar --show-unsupported --param=${parameter}
           "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  set_tests_properties(${name} PROPERTIES LABELS lit RUN_SERIAL ON)
endfunction()

clc_add_tests_as(AsPtx as-ptx .)
clc_add_tests_as(AsVulkan as-vulkan .)
clc_add_tests_as(AsVulkanMobile as-vulkan=mobile Cases)
