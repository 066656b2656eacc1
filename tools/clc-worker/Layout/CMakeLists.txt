# The shortcut profiled-layout. Distributions build Clang and LLVM without a profile, so the code
# that a compile runs is spread thinly over 30 MB. BOLT gathers it in the linked worker.

find_program(CLC_BOLT llvm-bolt PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
find_file(CLC_BOLT_COUNTERS libbolt_rt_instr.a PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
cmake_dependent_option(CLC_PROFILED_LAYOUT "Order the worker's code by a profile, with BOLT"
  ${PROJECT_IS_TOP_LEVEL}
  "CLC_BOLT;CLC_BOLT_COUNTERS;CLC_STATIC_LLVM;NOT CLC_SANITIZE;NOT CMAKE_CROSSCOMPILING;\
CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64;CMAKE_BUILD_TYPE STREQUAL Release" OFF)

clc_add_program(train-worker Train.cpp USES clcWorker FOLDER layout)
set_target_properties(train-worker PROPERTIES EXCLUDE_FROM_ALL ON)

function(clc_lay_out_by_profile target)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  add_dependencies(${target} train-worker)
  target_link_options(${target} PRIVATE LINKER:--emit-relocs)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS
               "${here}/Optimize.cmake" "${here}/Sample.cl" "${here}/Sample.clh")
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DBOLT=${CLC_BOLT}" "-DTRAINER=$<TARGET_FILE:train-worker>"
            "-DWORKER=$<TARGET_FILE:${target}>" -P "${here}/Optimize.cmake")
endfunction()
