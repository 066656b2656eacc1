clc_add_library(clcWorker
  Channel.cpp
  Pool.cpp
  Process.cpp
  Serve.cpp
  USES clcSupport clcTarget)

# Where the worker is, seen from an installed tool, the installed library, the worker's own folder
# and the build tree.
set(worker_folder "${CMAKE_INSTALL_FULL_LIBEXECDIR}/clc-tools")
file(RELATIVE_PATH from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${worker_folder}")
file(RELATIVE_PATH from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${worker_folder}")
set_source_files_properties(Process.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLC_WORKER_FOLDERS=\"${from_bin}\",\"${from_lib}\",\".\",\"../libexec/clc-tools\"")
