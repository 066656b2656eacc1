# The OpenCL interface of the tests' own drivers.

# Python loads them, and brings no sanitizer's runtime.
function(clc_configure_icd_code target)
  clc_configure_target(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/test"
    $<TARGET_PROPERTY:OpenCL::OpenCL,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
endfunction()

add_library(IcdFront OBJECT Front.cpp)
clc_configure_icd_code(IcdFront)

# clc_add_icd(NAME FILE SOURCES...): a driver that defines Driver.h, and the FILE that selects it.
function(clc_add_icd name file)
  add_library(${name} MODULE ${ARGN} $<TARGET_OBJECTS:IcdFront>)
  clc_configure_icd_code(${name})
  set_target_properties(${name} PROPERTIES LINK_OPTIONS "")
  file(GENERATE OUTPUT ${file} CONTENT "$<TARGET_FILE:${name}>\n")
endfunction()
