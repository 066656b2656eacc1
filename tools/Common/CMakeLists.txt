clc_add_library(clcToolCommon
  CompilerOptions.cpp
  Help.cpp
  Manual.cpp
  OwnOptions.cpp
  Streams.cpp
  Supervisor.cpp
  Tool.cpp
  USES clcSupport)
target_link_libraries(clcToolCommon PRIVATE CLI11::CLI11)

pkg_check_modules(CLC_SPIRV_TOOLS QUIET SPIRV-Tools)
set(versions
  CLC_VERSION="${PROJECT_VERSION}"
  CLC_LLVM_VERSION="${LLVM_PACKAGE_VERSION}"
  CLC_TRANSLATOR_VERSION="${CLC_TRANSLATOR_VERSION}"
  CLC_SPIRV_TOOLS_VERSION="${CLC_SPIRV_TOOLS_VERSION}"
  CLC_ZSTD_VERSION="${CLC_ZSTD_VERSION}")
set_source_files_properties(Help.cpp Manual.cpp PROPERTIES COMPILE_DEFINITIONS "${versions}")
