# A cache hit takes less time than loading libstdc++ and a few small libraries does. So the commands
# link those statically where the system has the archives.

include(CheckLinkerFlag)

function(clc_prefer_archive package name)
  find_library(${package}_ARCHIVE lib${name}.a HINTS ${${package}_LIBDIR})
  if(${package}_ARCHIVE)
    set(wanted "$<BOOL:$<TARGET_PROPERTY:CLC_USES_ARCHIVES>>")
    set_property(TARGET PkgConfig::${package} PROPERTY INTERFACE_LINK_LIBRARIES
                 "$<IF:${wanted},${${package}_ARCHIVE},${${package}_LINK_LIBRARIES}>")
  endif()
endfunction()

clc_prefer_archive(CLC_XXHASH xxhash)
clc_prefer_archive(CLC_ZSTD zstd)
check_linker_flag(CXX -static-libstdc++ CLC_HAS_STATIC_LIBSTDCXX)
if(CLC_HAS_STATIC_LIBSTDCXX)
  set(static_libstdcxx -static-libstdc++ -static-libgcc)
endif()

# The commands call nothing that only libm has, but code of libstdc++ that the link then drops does.
check_linker_flag(CXX "-lc;-l:libstdc++.a;-l:libm.a" CLC_HAS_STATIC_LIBM)
if(CLC_HAS_STATIC_LIBM)
  set(without_shared_libm -l:libc.so -l:libstdc++.a -l:libm.a)
endif()

foreach(command IN LISTS CLC_COMMANDS)
  set_property(TARGET ${command} PROPERTY CLC_USES_ARCHIVES ON)
  target_link_libraries(${command} PRIVATE clcStaticFormat ${without_shared_libm})
  target_link_options(${command} PRIVATE LINKER:--as-needed LINKER:--gc-sections
    ${static_libstdcxx})
endforeach()

# clc-worker keeps the shared libstdc++, which the translator needs.
function(clc_start_worker_fast target)
  set_property(TARGET ${target} PROPERTY CLC_USES_ARCHIVES ON)
  target_link_libraries(${target} PRIVATE clcStaticFormat clcFixedAddresses)
endfunction()

if(CLC_STATIC_LLVM AND NOT CLC_PREBUILT_WORKER)
  add_library(clcFixedAddresses OBJECT "${PROJECT_SOURCE_DIR}/tools/Common/FixedAddresses.cpp")
  set_property(TARGET clcFixedAddresses PROPERTY POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(clcFixedAddresses PRIVATE -fno-pic)
  clc_start_worker_fast(clc-worker)
  if(TARGET clc-backend-worker)
    clc_start_worker_fast(clc-backend-worker)
    target_link_options(clc-backend-worker PRIVATE ${static_libstdcxx})
  endif()
endif()
