# The headers that kernels can include become string literals, so that no Clang is needed at run
# time. The assembler copies them in: they are too long for the compiler's taste.
file(GLOB clang_headers "${CLC_CLANG_HEADER_DIR}/opencl-c*.h" "${CLC_CLANG_HEADER_DIR}/__stddef_*.h"
     "${CLC_CLANG_HEADER_DIR}/stdbool.h" "${CLC_CLANG_HEADER_DIR}/stddef.h"
     "${CLC_CLANG_HEADER_DIR}/stdint.h")
file(GLOB own_headers CONFIGURE_DEPENDS Headers/*.clh)
list(APPEND own_headers "${PROJECT_SOURCE_DIR}/include/clc-tools/spec_constant.h")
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
  Assembly.cpp
  BlameKernels.cpp
  BuiltinHeaders.cpp
  Cures.cpp
  Describe.cpp
  DiagnosticCollector.cpp
  EditorFlags.cpp
  Embed/Embed.cpp
  Embed/Flatten.cpp
  Embed/Headers.cpp
  Embed/Lines.cpp
  ExtraBuiltins.cpp
  FileSystem.cpp
  Instance.cpp
  Invocation.cpp
  LibraryCalls.cpp
  LongChains.cpp
  MendIr.cpp
  Preprocess.cpp
  Restrictions.cpp
  Shortcuts/PrecompiledPrelude.cpp
  Shortcuts/RememberBuiltins.cpp
  Signatures.cpp
  SourceProgram.cpp
  StandIn.cpp
  Symbols.cpp
  TranslationUnit.cpp
  UsedNames.cpp
  Warnings/Barriers.cpp
  Warnings/DoubleLiterals.cpp
  Warnings/Flags.cpp
  Warnings/LoopBounds.cpp
  Warnings/Pragmas.cpp
  Warnings/PrivateMemory.cpp
  Warnings/Spread.cpp
  Warnings/Warnings.cpp
  WatchPreprocessor.cpp
  USES clcEmbedMacros clcFormat clcReflection clcSpirv clcTransforms clcWorker)
clc_use_llvm(clcFrontend)
target_include_directories(clcFrontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
