# Finds the libraries that the code outside the worker uses. Toolchain.cmake finds LLVM.

set(CLC_MISSING "")

# Notes what to install unless the variable `found` is true, and goes on to find what else is.
function(clc_want found what package)
  if(NOT ${found})
    set(CLC_MISSING "${CLC_MISSING}\n  ${what} (${package})" PARENT_SCOPE)
  endif()
endfunction()

function(clc_stop_if_missing)
  if(CLC_MISSING)
    message(FATAL_ERROR "clc-tools needs these, which were not found. The names are those of "
                        "Debian's and Ubuntu's packages, which scripts/build installs:"
                        "${CLC_MISSING}")
  endif()
endfunction()

# As clc_want, for what the next steps can't do without.
function(clc_require found what package)
  if(NOT ${found})
    clc_want(${found} "${what}" "${package}")
    clc_stop_if_missing()
  endif()
endfunction()

if(WIN32)
  set(CLC_SYSTEM_LIBRARIES advapi32)
else()
  set(CLC_SYSTEM_LIBRARIES -pthread ${CMAKE_DL_LIBS})
endif()

find_package(OpenCL QUIET)
clc_want(OpenCL_FOUND "the OpenCL headers and loader" ocl-icd-opencl-dev)

# Without these headers, a build of only the runtime leaves clc::vulkan out.
find_path(CLC_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CLC_ZSTD QUIET IMPORTED_TARGET libzstd)
  pkg_check_modules(CLC_XXHASH QUIET IMPORTED_TARGET libxxhash)
endif()

# The runtime needs no more. Windows seldom has pkg-config, and in a cross build it may answer for
# the build machine, so it only gives hints.
if(NOT CLC_BUILD_TOOLS)
  find_library(CLC_ZSTD_LIBRARY NAMES zstd zstd_static HINTS ${CLC_ZSTD_LIBRARY_DIRS})
  find_path(CLC_ZSTD_HEADER_DIR zstd.h HINTS ${CLC_ZSTD_INCLUDE_DIRS})
  find_path(CLC_XXHASH_HEADER_DIR xxhash.h HINTS ${CLC_XXHASH_INCLUDE_DIRS})
  clc_want(CLC_ZSTD_LIBRARY "zstd" libzstd-dev)
  clc_want(CLC_ZSTD_HEADER_DIR "zstd's header" libzstd-dev)
  clc_want(CLC_XXHASH_HEADER_DIR "xxHash's header" libxxhash-dev)
  clc_stop_if_missing()

  set(CLC_ZSTD_TARGET clcZstd)
  add_library(clcZstd UNKNOWN IMPORTED)
  set_target_properties(clcZstd PROPERTIES IMPORTED_LOCATION "${CLC_ZSTD_LIBRARY}"
                        INTERFACE_INCLUDE_DIRECTORIES "${CLC_ZSTD_HEADER_DIR}")
  set(CLC_XXHASH_INCLUDE_DIRS "${CLC_XXHASH_HEADER_DIR}")
  return()
endif()

clc_require(PKG_CONFIG_FOUND "pkg-config" pkgconf)
clc_want(CLC_VULKAN_INCLUDE_DIR "the Vulkan headers" libvulkan-dev)
clc_want(CLC_ZSTD_FOUND "zstd" libzstd-dev)
clc_want(CLC_XXHASH_FOUND "xxHash" libxxhash-dev)
set(CLC_ZSTD_TARGET PkgConfig::CLC_ZSTD)

find_package(Threads REQUIRED)

find_package(fmt CONFIG QUIET)
clc_want(fmt_FOUND "fmt" libfmt-dev)

find_package(nlohmann_json CONFIG QUIET)
clc_want(nlohmann_json_FOUND "nlohmann-json" nlohmann-json3-dev)

find_package(CLI11 CONFIG QUIET)
clc_want(CLI11_FOUND "CLI11" libcli11-dev)

find_path(CLC_CURL_INCLUDE_DIR curl/curl.h)
clc_want(CLC_CURL_INCLUDE_DIR "libcurl's headers" libcurl4-openssl-dev)

find_path(CLC_SPIRV_HEADERS spirv/unified1/spirv.hpp11)
clc_want(CLC_SPIRV_HEADERS "SPIRV-Headers" spirv-headers)

find_package(SPIRV-Tools CONFIG QUIET)
clc_want(SPIRV-Tools_FOUND "SPIRV-Tools" spirv-tools)
