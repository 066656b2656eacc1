# What find_package(clc-tools) reads. A project that only builds kernels needs neither zstd nor
# OpenCL, so their absence is an error only for a component that is asked for or linked.

if(CMAKE_VERSION VERSION_LESS 3.22)
  set(clc-tools_FOUND FALSE)
  set(clc-tools_NOT_FOUND_MESSAGE "clc-tools needs CMake 3.22 or newer")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/clc-tools-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddKernels.cmake")

if(CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED)
  # The public headers don't include zstd's, so its run-time package is enough.
  find_library(CLC_ZSTD_LIBRARY NAMES zstd zstd_static libzstd.so.1)
  mark_as_advanced(CLC_ZSTD_LIBRARY)
  if(CLC_ZSTD_LIBRARY AND NOT TARGET clc::zstd)
    add_library(clc::zstd UNKNOWN IMPORTED)
    set_target_properties(clc::zstd PROPERTIES IMPORTED_LOCATION "${CLC_ZSTD_LIBRARY}")
  endif()
  find_package(OpenCL QUIET)
  if(OpenCL_INCLUDE_DIR AND NOT TARGET clc::opencl-headers)
    add_library(clc::opencl-headers INTERFACE IMPORTED)
    target_include_directories(clc::opencl-headers INTERFACE "${OpenCL_INCLUDE_DIR}")
  endif()
endif()

set(_clc_compiler_needs clc::compiler)
set(_clc_reader_needs clc::zstd)
set(_clc_runtime_needs clc::zstd clc::opencl-headers)
set(_clc_runtime-shared_needs OpenCL::OpenCL)
foreach(_clc_component IN LISTS clc-tools_FIND_COMPONENTS)
  set(clc-tools_${_clc_component}_FOUND TRUE)
  foreach(_clc_target IN LISTS _clc_${_clc_component}_needs ITEMS clc::${_clc_component})
    if(NOT TARGET ${_clc_target})
      set(clc-tools_${_clc_component}_FOUND FALSE)
      if(clc-tools_FIND_REQUIRED_${_clc_component})
        set(clc-tools_FOUND FALSE)
        set(clc-tools_NOT_FOUND_MESSAGE
            "The component ${_clc_component} needs ${_clc_target}, which was not found.")
      endif()
    endif()
  endforeach()
endforeach()
