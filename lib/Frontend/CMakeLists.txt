# The headers that kernels can include become string literals, so that no Clang is needed at run
# time. The assembler copies them in: they are too long for the compiler's taste.
file(GLOB clang_headers "${CLC_CLANG_HEADER_DIR}/opencl-c*.h" "${CLC_CLANG_HEADER_DIR}/__stddef_*.h"
     "${CLC_CLANG_HEADER_DIR}/stdbool.h" "${CLC_CLANG_HEADER_DIR}/stddef.h"
     "${CLC_CLANG_HEADER_DIR}/stdint.h")
set(own_headers "${CMAKE_CURRENT_SOURCE_DIR}/Headers/prelude.clh"
                "${CMAKE_CURRENT_SOURCE_DIR}/Headers/intel_subgroups.clh"
                "${PROJECT_SOURCE_DIR}/include/clc-tools/spec_constant.h")
set(embedded "")
foreach(path IN LISTS clang_headers own_headers)
  get_filename_component(name "${path}" NAME)
  if(NOT path IN_LIST clang_headers)
    string(PREPEND name "clc-tools/")
  endif()
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  string(APPEND embedded "CLC_HEADER(${symbol}, \"${name}\", \"${path}\")\n")
endforeach()
file(CONFIGURE OUTPUT BuiltinHeaders.inc CONTENT "${embedded}")
set_source_files_properties(BuiltinHeaders.cpp PROPERTIES
  OBJECT_DEPENDS "${clang_headers};${own_headers}")

clc_add_library(clcFrontend
  BlameKernels.cpp
  BuiltinHeaders.cpp
  Describe.cpp
  DiagnosticCollector.cpp
  FileSystem.cpp
  Finish.cpp
  Frontend.cpp
  Generate.cpp
  Invocation.cpp
  Legalize/Arguments.cpp
  Legalize/Atomics.cpp
  Legalize/Blocks.cpp
  Legalize/Builtins.cpp
  Legalize/Checks.cpp
  Legalize/Constants.cpp
  Legalize/Conversions.cpp
  Legalize/Enqueue.cpp
  Legalize/Fences.cpp
  Legalize/Globals.cpp
  Legalize/Handles.cpp
  Legalize/Intrinsics.cpp
  Legalize/Legalize.cpp
  Legalize/LongTables.cpp
  Legalize/OddIntegers.cpp
  Legalize/OddVectors.cpp
  Legalize/Selects.cpp
  Legalize/Tables.cpp
  Legalize/WideIntegers.cpp
  Legalize/WorkItems.cpp
  Optimize.cpp
  RememberBuiltins.cpp
  Restrictions.cpp
  SourceProgram.cpp
  Symbols.cpp
  Translate.cpp
  WatchPreprocessor.cpp
  USES clcSpirv clcReflection)
target_include_directories(clcFrontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# These take the place of functions of Clang and LLVM, which only a static link can arrange.
add_library(clcShortcuts OBJECT EXCLUDE_FROM_ALL Shortcuts/ExactOverload.cpp)
clc_configure_target(clcShortcuts)
string(CONCAT build_call _ZN5clang4Sema23BuildOverloadedCallExprEPNS_5ScopeEPNS_4ExprEPNS_
       20UnresolvedLookupExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES7_S4_bb)
target_compile_definitions(clcShortcuts PRIVATE CLC_BUILD_CALL_SYMBOL="${build_call}")
target_link_options(clcShortcuts INTERFACE "LINKER:--wrap=${build_call}")

foreach(target clcFrontend clcShortcuts)
  target_include_directories(${target} SYSTEM PRIVATE
    ${LLVM_INCLUDE_DIRS} ${CLC_TRANSLATOR_INCLUDE_DIRS})
  # The translator must see the same instances of LLVM's templates as this library.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
  # GCC warns of what it inlines from LLVM's headers, even though they are system headers.
  target_compile_options(${target} PRIVATE -fno-rtti
    $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull -Wno-maybe-uninitialized>)
endforeach()
