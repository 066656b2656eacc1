# Installs the notices of the libraries whose code is inside our programs. The texts come from the
# packages that provided the libraries, so they match what was linked.

# clc_add_notice(NAME LICENCE DEBIAN_PACKAGE)
function(clc_add_notice name licence package)
  set(folder "${CMAKE_INSTALL_DOCDIR}/third-party")
  set(copyright "/usr/share/doc/${package}/copyright")
  if(NOT EXISTS "${copyright}")
    set(notices "${notices}${name}: ${licence}; the system had no text to copy\n" PARENT_SCOPE)
    return()
  endif()
  set(notices "${notices}${name}: ${licence}; see ${name}.copyright\n" PARENT_SCOPE)
  file(REAL_PATH "${copyright}" copyright)
  install(FILES "${copyright}" DESTINATION "${folder}" RENAME ${name}.copyright)

  # Debian's files only refer to the long licences.
  file(READ "${copyright}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" references "${text}")
  list(REMOVE_DUPLICATES references)
  foreach(reference IN LISTS references)
    if(EXISTS "${reference}")
      cmake_path(GET reference FILENAME file)
      file(REAL_PATH "${reference}" reference)
      install(FILES "${reference}" DESTINATION "${folder}/common-licenses" RENAME ${file})
    endif()
  endforeach()
endfunction()

set(notices "The programs and libraries hold code of these projects, on their own terms.\n\n")
clc_add_notice(xxHash BSD-2-Clause libxxhash-dev)
if(CLC_BUILD_TOOLS)
  # Even beside a shared LLVM, the worker holds inline functions and Clang's OpenCL headers.
  clc_add_notice(Clang "Apache-2.0 WITH LLVM-exception" libclang-${CLC_LLVM_MAJOR}-dev)
  clc_add_notice(LLVM "Apache-2.0 WITH LLVM-exception" llvm-${CLC_LLVM_MAJOR}-dev)
  clc_add_notice(SPIRV-Tools Apache-2.0 spirv-tools)
  clc_add_notice(SPIRV-Headers MIT spirv-headers)
  clc_add_notice(CLI11 BSD-3-Clause libcli11-dev)
  clc_add_notice(fmt MIT libfmt-dev)
  clc_add_notice(nlohmann-json MIT nlohmann-json3-dev)
  # GCC's libraries are linked in too, but their runtime exception asks for no notice.
  if(CLC_FAST_START)
    clc_add_notice(zstd BSD-3-Clause libzstd-dev)
  endif()
endif()

file(CONFIGURE OUTPUT "${generated}/NOTICE" CONTENT "${notices}")
install(FILES "${generated}/NOTICE" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
