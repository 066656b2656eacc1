# Finds a translator, and the LLVM and Clang of the same version.

pkg_check_modules(CLC_TRANSLATOR QUIET IMPORTED_TARGET LLVMSPIRVLib)
clc_require(CLC_TRANSLATOR_FOUND "SPIRV-LLVM-Translator"
            "libllvmspirvlib-N-dev (N is 15 on Debian 12, 19 on Debian 13)")
string(REGEX MATCH "^[0-9]+" CLC_LLVM_MAJOR "${CLC_TRANSLATOR_VERSION}")

find_package(LLVM CONFIG QUIET HINTS "/usr/lib/llvm-${CLC_LLVM_MAJOR}")
clc_require(LLVM_FOUND "LLVM ${CLC_LLVM_MAJOR}" llvm-${CLC_LLVM_MAJOR}-dev)
if(NOT LLVM_VERSION_MAJOR EQUAL CLC_LLVM_MAJOR)
  message(FATAL_ERROR "SPIRV-LLVM-Translator ${CLC_TRANSLATOR_VERSION} needs LLVM "
    "${CLC_LLVM_MAJOR}, but LLVM ${LLVM_PACKAGE_VERSION} was found in ${LLVM_DIR}. Install "
    "llvm-${CLC_LLVM_MAJOR}-dev, or point LLVM_DIR or PKG_CONFIG_PATH at a matching pair.")
endif()
if(LLVM_VERSION_MAJOR LESS 15)
  message(FATAL_ERROR "clc-tools needs LLVM 15 or newer, but found ${LLVM_PACKAGE_VERSION}.")
endif()
set(CLC_LLVM_PREFIX "${LLVM_INSTALL_PREFIX}")

# Clang's own CMake package is of no use on Debian, where it fails unless every Clang tool is
# installed.
find_path(CLC_CLANG_INCLUDE_DIR clang/Frontend/CompilerInstance.h
          PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
clc_require(CLC_CLANG_INCLUDE_DIR "Clang ${CLC_LLVM_MAJOR}'s libraries"
            libclang-${CLC_LLVM_MAJOR}-dev)
find_path(CLC_CLANG_HEADER_DIR opencl-c-base.h NO_DEFAULT_PATH
          PATHS "${LLVM_LIBRARY_DIR}/clang/${LLVM_PACKAGE_VERSION}/include"
                "${LLVM_LIBRARY_DIR}/clang/${CLC_LLVM_MAJOR}/include")
clc_require(CLC_CLANG_HEADER_DIR "Clang ${CLC_LLVM_MAJOR}'s OpenCL headers"
            libclang-common-${CLC_LLVM_MAJOR}-dev)

set(clang_components Frontend Driver CodeGen Parse Serialization Sema APINotes Analysis ASTMatchers
                     Edit AST Lex Basic Support Options AnalysisLifetimeSafety)
set(CLC_CLANG_ARCHIVES)
foreach(component IN LISTS clang_components)
  if(EXISTS "${LLVM_LIBRARY_DIR}/libclang${component}.a")
    list(APPEND CLC_CLANG_ARCHIVES "${LLVM_LIBRARY_DIR}/libclang${component}.a")
  endif()
endforeach()

include(CMakeDependentOption)
cmake_dependent_option(CLC_STATIC_LLVM "Link Clang and LLVM into the worker, which starts it faster"
  ON
  "CLC_SHORTCUTS;CLC_CLANG_ARCHIVES;EXISTS ${LLVM_LIBRARY_DIR}/libLLVMCore.a;CMAKE_READELF;CMAKE_NM"
  OFF)

# Without these the tools build all the same, and say what is missing when asked for PTX.
find_program(CLC_CLANG_PROGRAM clang PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
find_file(CLC_LIBCLC nvptx64--.bc PATH_SUFFIXES lib/clc lib64/clc share/clc
          HINTS "${CLC_LLVM_PREFIX}" PATHS /usr)
cmake_dependent_option(CLC_PTX "Build the back ends for PTX and Vulkan" ON
  "CLC_CLANG_PROGRAM;CLC_LIBCLC;NVPTX IN_LIST LLVM_TARGETS_TO_BUILD" OFF)
if(NOT CLC_PTX)
  message(STATUS "No PTX and no Vulkan: they need clang-${CLC_LLVM_MAJOR}, "
                 "libclc-${CLC_LLVM_MAJOR} and CLC_PTX")
endif()

# For a target whose sources include LLVM's headers.
function(clc_use_llvm target)
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  # The translator must see the same instances of LLVM's templates as our code.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
  # GCC warns of what it inlines from LLVM's headers, even though they are system headers.
  target_compile_options(${target} PRIVATE -fno-rtti
    $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull -Wno-maybe-uninitialized>)
endfunction()

# The shortcut static-llvm. The translator comes only as a shared library that needs the shared
# LLVM, and loading that takes longer than compiling most kernels. So the worker stands in for it:
# it takes that library's name and symbol version, and exports what the translator uses from its
# own, static LLVM.
function(clc_stand_in_for_shared_llvm target)
  list(GET CLC_TRANSLATOR_LINK_LIBRARIES 0 translator)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${translator}")
  execute_process(COMMAND "${CMAKE_READELF}" --dynamic "${translator}" OUTPUT_VARIABLE dynamic)
  if(NOT dynamic MATCHES "\\[(libLLVM[-.][^]]+)\\]")
    return()
  endif()
  set(soname "${CMAKE_MATCH_1}")

  execute_process(COMMAND "${CMAKE_NM}" --dynamic --undefined-only "${translator}"
                  OUTPUT_VARIABLE undefined COMMAND_ERROR_IS_FATAL ANY)
  if(NOT undefined MATCHES "@(LLVM_[0-9.]+)")
    message(FATAL_ERROR "${translator} has no versioned LLVM symbols; set CLC_STATIC_LLVM to OFF.")
  endif()
  set(version "${CMAKE_MATCH_1}")
  string(REGEX MATCHALL "[A-Za-z0-9_]+@${version}" symbols "${undefined}")
  list(TRANSFORM symbols REPLACE "@.*" "")

  set(verifier _ZN4llvm12verifyModuleERKNS_6ModuleEPNS_11raw_ostreamEPb)
  list(REMOVE_ITEM symbols ${verifier})
  target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib/Backend/SPIRV/SkipVerifier.cpp")
  target_compile_definitions(${target} PRIVATE CLC_VERIFIER_SYMBOL="${verifier}@${version}")
  list(JOIN symbols ";\n  " exported)

  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  file(CONFIGURE OUTPUT "${stem}-exports.list" CONTENT "{\n  ${exported};\n};\n")
  file(CONFIGURE OUTPUT "${stem}-version.map" CONTENT "${version} {\n  ${exported};\n};\n")
  list(TRANSFORM symbols PREPEND "--undefined=")
  list(JOIN symbols "\n" wanted)
  file(CONFIGURE OUTPUT "${stem}-wanted.rsp" CONTENT "${wanted}\n")
  target_link_options(${target} PRIVATE "LINKER:-soname,${soname}" "LINKER:@${stem}-wanted.rsp"
    "LINKER:--dynamic-list=${stem}-exports.list" "LINKER:--version-script=${stem}-version.map"
    "LINKER:--allow-shlib-undefined")
endfunction()

# clc_wrap_function(TARGET SOURCE MACRO PIECES...): a source in lib/Frontend/Shortcuts takes the
# place of a function of Clang. The pieces make up its symbol, which the macro holds.
function(clc_wrap_function target source macro)
  string(CONCAT symbol ${ARGN})
  target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib/Frontend/Shortcuts/${source}")
  target_compile_definitions(${target} PRIVATE ${macro}="${symbol}")
  target_link_options(${target} PRIVATE "LINKER:--wrap=${symbol}")
endfunction()

function(clc_wrap_clang target)
  clc_wrap_function(${target} ExactOverload.cpp CLC_BUILD_CALL_SYMBOL
    _ZN5clang4Sema23BuildOverloadedCallExprEPNS_5ScopeEPNS_4ExprEPNS_20UnresolvedLookupExprE
    NS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES7_S4_bb)
  clc_wrap_function(${target} SkipSilencedChecks.cpp CLC_CHECK_EXPRESSION_SYMBOL
    _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb)
  clc_wrap_function(${target} SkipSilencedChecks.cpp CLC_CHECK_INDEX_SYMBOL
    _ZN5clang4Sema16CheckArrayAccessEPKNS_4ExprE)
endfunction()

# Both of these link a program with the pipeline, and then with Clang, LLVM and the translator.
set(CLC_PIPELINE_LIBRARIES clcPipeline clcFrontend clcSpirvBackend clcSpirvLegalize clcTransforms)

function(clc_link_shared_toolchain target)
  find_library(CLC_CLANG_LIBRARY NAMES clang-cpp libclang-cpp.so.${CLC_LLVM_MAJOR}
               libclang-cpp.so.${CLC_LLVM_MAJOR}.${LLVM_VERSION_MINOR}
               PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
  clc_require(CLC_CLANG_LIBRARY "Clang's shared library" libclang-cpp${CLC_LLVM_MAJOR}-dev)
  target_link_libraries(${target} PRIVATE ${CLC_PIPELINE_LIBRARIES} "${CLC_CLANG_LIBRARY}" LLVM
                        PkgConfig::CLC_TRANSLATOR)
endfunction()

# clc_link_static_llvm(TARGET [ARCHIVES...])
function(clc_link_static_llvm target)
  # By file, since LLVM's targets ask for Polly and Z3, of which nothing is used.
  file(GLOB llvm_archives "${LLVM_LIBRARY_DIR}/libLLVM*.a")
  if(CLC_FAST_START)
    # Where they are found, the shared libraries below are not needed.
    foreach(name z tinfo)
      find_library(CLC_${name}_ARCHIVE lib${name}.a)
      if(CLC_${name}_ARCHIVE)
        list(APPEND llvm_archives "${CLC_${name}_ARCHIVE}")
      endif()
    endforeach()
  endif()
  string(JOIN "," group ${ARGN} ${llvm_archives})
  target_link_libraries(${target} PRIVATE "$<LINK_GROUP:RESCAN,${group}>" PkgConfig::CLC_ZSTD
    $<TARGET_NAME_IF_EXISTS:ZLIB::ZLIB> $<TARGET_NAME_IF_EXISTS:Terminfo::terminfo>
    ${CMAKE_DL_LIBS})
  # At a fixed address, the loader has none of LLVM's many tables to relocate.
  set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE OFF)
  target_link_options(${target} PRIVATE "LINKER:--gc-sections,--as-needed")
endfunction()

function(clc_link_static_toolchain target)
  target_link_libraries(${target} PRIVATE ${CLC_PIPELINE_LIBRARIES})
  clc_link_static_llvm(${target} ${CLC_CLANG_ARCHIVES})
  target_link_libraries(${target} PRIVATE PkgConfig::CLC_TRANSLATOR)
  clc_use_llvm(${target})
  clc_stand_in_for_shared_llvm(${target})
  clc_wrap_clang(${target})
endfunction()
