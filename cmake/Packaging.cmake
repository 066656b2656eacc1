# `cpack` in the build folder makes a .tar.gz, and a .deb where Debian's tools are present.

set(CPACK_GENERATOR TGZ)
find_program(CLC_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CLC_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_PACKAGE_CONTACT "The clc-tools developers" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Compiles, links and inspects OpenCL kernels ahead of time. Includes the CMake
package, the C++ compiler library and the C runtime that loads the kernels.")
set(CPACK_PACKAGE_FILE_NAME
    "clc-tools-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# That script runs ldd on what was built.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake")
  set(CPACK_CLC_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
  set(CPACK_CLC_DOCDIR "${CMAKE_INSTALL_DOCDIR}")
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps can't see libcurl, which is loaded only for a shared cache.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcurl4 | libcurl4t64, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libzstd-dev, ocl-icd-opencl-dev")

include(CPack)
