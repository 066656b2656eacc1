set(spec_constant_header "${PROJECT_SOURCE_DIR}/include/clc-tools/spec_constant.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${spec_constant_header}")
file(READ "${spec_constant_header}" spec_constant_text)
file(CONFIGURE OUTPUT SpecConstantHeader.inc
     CONTENT "R\"header(@spec_constant_text@)header\"" @ONLY)

# Apart, so that its fuzz target needs little else.
clc_add_library(clcPack
  Embed/Flatten.cpp
  Embed/Headers.cpp
  Embed/Lexer.cpp
  Embed/Macros.cpp
  Embed/Source.cpp
  Pack.cpp
  USES clcContainer clcSpirv clcSpirvReflect)
target_include_directories(clcPack PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

clc_add_library(clcDriver
  Compile.cpp
  Compiler.cpp
  Inspect.cpp
  Link.cpp
  Session.cpp
  SourceText.cpp
  Worker.cpp
  WorkerPool.cpp
  USES clcCache clcPack clcProtocol clcSpirvLink ${CMAKE_DL_LIBS})

# Where the worker is, seen from an installed tool, the installed library, the worker's own folder
# and the build tree.
set(worker_folder "${CMAKE_INSTALL_FULL_LIBEXECDIR}/clc-tools")
file(RELATIVE_PATH from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${worker_folder}")
file(RELATIVE_PATH from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${worker_folder}")
set_source_files_properties(Worker.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLC_WORKER_FOLDERS=\"${from_bin}\",\"${from_lib}\",\".\",\"../libexec/clc-tools\"")
