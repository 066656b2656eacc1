clc_add_program(clc-compile
  Batch.cpp
  Database.cpp
  Depfile.cpp
  Main.cpp
  Plan.cpp
  USES clcJobs clcToolCommon nlohmann_json::nlohmann_json)
add_dependencies(clc-compile clc-worker)

# The entries of -MJ lead an editor to copies of the built-in headers, beside the worker.
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/Frontend/Headers/*.clh")
list(APPEND headers "${PROJECT_SOURCE_DIR}/include/clc-tools/spec_constant.h")
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  configure_file("${header}" "${PROJECT_BINARY_DIR}/libexec/clc-tools/include/clc-tools/${name}"
                 COPYONLY)
endforeach()
if(CLC_INSTALL)
  install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/clc-tools/include/clc-tools")
endif()
