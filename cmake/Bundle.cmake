# cpack runs this on the tree that it is about to pack. The .tar.gz gets every shared library that
# its programs and libraries load, except glibc's; the .deb depends on the system's instead.

if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Notice.cmake")

find_program(patchelf patchelf)
if(NOT patchelf)
  message(FATAL_ERROR "The .tar.gz needs patchelf. Install it, or run scripts/package.")
endif()

set(tree "${CPACK_TEMPORARY_DIRECTORY}")
set(bundle "${tree}/${CPACK_CLC_LIBDIR}/clc-tools")
set(glibc "^lib(c|m|dl|rt|pthread|resolv|util)\\.so")

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# This is DT_RUNPATH, which holds only for the file's own needs, and so not for the drivers that a
# program loads.
function(point_to_bundle file)
  cmake_path(GET file PARENT_PATH folder)
  file(RELATIVE_PATH way "${folder}" "${bundle}")
  run("${patchelf}" --set-rpath "$ORIGIN/${way}" "${file}")
endfunction()

function(add_library_to_bundle name path)
  file(REAL_PATH "${path}" path)
  file(MAKE_DIRECTORY "${bundle}")
  file(COPY_FILE "${path}" "${bundle}/${name}")
  point_to_bundle("${bundle}/${name}")

  # dpkg may know a file of /usr/lib by its place in /lib.
  string(REGEX REPLACE "^/usr" "*" pattern "${path}")
  execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  set(origin "${path}")
  if(package)
    run(dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" ${package})
    string(REGEX MATCH "^[^\n]+" source "${output}")
    set(origin "built from the source package ${source}")
  endif()
  clc_add_notice("${tree}/${CPACK_CLC_DOCDIR}/third-party" ${name} "${origin}" "${package}")
endfunction()

file(GLOB_RECURSE files "${tree}/*")
foreach(file IN LISTS files)
  file(READ "${file}" magic LIMIT 4 HEX)
  if(IS_SYMLINK "${file}" OR NOT magic STREQUAL 7f454c46)
    continue()
  endif()
  # Only the loader knows that the worker stands in for the shared LLVM.
  run(ldd "${file}")
  if(output MATCHES "([^\t]+) => not found")
    message(FATAL_ERROR "${file} needs ${CMAKE_MATCH_1}, which was not found.")
  endif()
  string(REGEX MATCHALL "[^\t]+ => [^\n]+ \\(" libraries "${output}")
  list(FILTER libraries EXCLUDE REGEX "${glibc}|^/")
  foreach(library IN LISTS libraries)
    string(REGEX MATCH "(.+) => (.+) \\(" library "${library}")
    if(NOT EXISTS "${bundle}/${CMAKE_MATCH_1}")
      add_library_to_bundle("${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}")
    endif()
  endforeach()
  if(libraries)
    point_to_bundle("${file}")
  endif()
endforeach()
