# Finds the libraries that the code outside the worker uses. Toolchain.cmake finds LLVM.

# Stops with a message that says what to install unless the variable `found` is true.
function(clc_require found what package)
  if(NOT ${found})
    message(FATAL_ERROR "clc-tools needs ${what}, which was not found. On Debian and Ubuntu, "
                        "install the package ${package} or run scripts/build.")
  endif()
endfunction()

find_package(PkgConfig QUIET)
clc_require(PKG_CONFIG_FOUND "pkg-config" pkgconf)

pkg_check_modules(CLC_ZSTD QUIET IMPORTED_TARGET libzstd)
clc_require(CLC_ZSTD_FOUND "zstd" libzstd-dev)

pkg_check_modules(CLC_XXHASH QUIET IMPORTED_TARGET libxxhash)
clc_require(CLC_XXHASH_FOUND "xxHash" libxxhash-dev)

find_package(OpenCL QUIET)
clc_require(OpenCL_FOUND "the OpenCL headers and loader" ocl-icd-opencl-dev)

# The runtime needs no more.
if(NOT CLC_BUILD_TOOLS)
  return()
endif()

find_package(Threads REQUIRED)

find_package(fmt CONFIG QUIET)
clc_require(fmt_FOUND "fmt" libfmt-dev)

find_package(nlohmann_json CONFIG QUIET)
clc_require(nlohmann_json_FOUND "nlohmann-json" nlohmann-json3-dev)

find_package(CLI11 CONFIG QUIET)
clc_require(CLI11_FOUND "CLI11" libcli11-dev)

find_path(CLC_CURL_INCLUDE_DIR curl/curl.h)
clc_require(CLC_CURL_INCLUDE_DIR "libcurl's headers" libcurl4-openssl-dev)

find_path(CLC_SPIRV_HEADERS spirv/unified1/spirv.hpp11)
clc_require(CLC_SPIRV_HEADERS "SPIRV-Headers" spirv-headers)

find_package(SPIRV-Tools CONFIG QUIET)
find_package(SPIRV-Tools-opt CONFIG QUIET)
clc_require(SPIRV-Tools-opt_FOUND "SPIRV-Tools" spirv-tools)
