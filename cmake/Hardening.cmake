# The defences that a distribution expects of every program and library. A project that includes
# this one keeps its own flags.

if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  return()
endif()

include(CheckPIESupported)
check_pie_supported()

add_compile_options(-fstack-protector-strong)
add_link_options("LINKER:-z,relro,-z,now,-z,noexecstack")

# Keeps constants from being executable. gold has no such option.
include(CheckLinkerFlag)
check_linker_flag(C "LINKER:-z,separate-code" CLC_HAS_SEPARATE_CODE)
add_link_options("$<$<BOOL:${CLC_HAS_SEPARATE_CODE}>:LINKER:-z,separate-code>")

# The checks need an optimiser, and a packager may have chosen a level already.
if(CMAKE_C_FLAGS_RELEASE MATCHES "-O[1-3s]" AND NOT CMAKE_C_FLAGS MATCHES _FORTIFY_SOURCE)
  add_compile_options("$<$<NOT:$<CONFIG:Debug>>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=2>")
endif()
