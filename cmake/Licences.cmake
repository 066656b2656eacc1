# Installs the notices of the libraries whose code is inside our programs.

include("${CMAKE_CURRENT_LIST_DIR}/Notice.cmake")

set(notices "${generated}/third-party")
file(REMOVE_RECURSE "${notices}")
file(WRITE "${notices}/NOTICE"
     "The programs and libraries hold code of these projects, on their own terms.\n\n")

clc_add_notice("${notices}" xxHash BSD-2-Clause libxxhash-dev)
if(CLC_BUILD_TOOLS)
  # Even beside a shared LLVM, the worker holds inline functions and Clang's OpenCL headers.
  clc_add_notice("${notices}" Clang "Apache-2.0 WITH LLVM-exception"
                 libclang-${CLC_LLVM_MAJOR}-dev)
  clc_add_notice("${notices}" LLVM "Apache-2.0 WITH LLVM-exception" llvm-${CLC_LLVM_MAJOR}-dev)
  if(CLC_PTX)
    clc_add_notice("${notices}" libclc "Apache-2.0 WITH LLVM-exception, and MIT"
                   libclc-${CLC_LLVM_MAJOR})
  endif()
  clc_add_notice("${notices}" SPIRV-Tools Apache-2.0 spirv-tools)
  clc_add_notice("${notices}" SPIRV-Headers MIT spirv-headers)
  clc_add_notice("${notices}" CLI11 BSD-3-Clause libcli11-dev)
  clc_add_notice("${notices}" fmt MIT libfmt-dev)
  clc_add_notice("${notices}" nlohmann-json MIT nlohmann-json3-dev)
  if(CLC_z_ARCHIVE)
    clc_add_notice("${notices}" zlib Zlib zlib1g-dev)
  endif()
  if(CLC_tinfo_ARCHIVE)
    clc_add_notice("${notices}" ncurses X11 libncurses-dev)
  endif()
  # GCC's libraries are linked in too, but their runtime exception asks for no notice.
endif()
if((CLC_BUILD_TOOLS AND CLC_FAST_START) OR CLC_ZSTD_LIBRARY MATCHES "\\.a$")
  clc_add_notice("${notices}" zstd BSD-3-Clause libzstd-dev)
endif()

install(DIRECTORY "${notices}" TYPE DOC)
