clc_add_program(clc-run
  Findings.cpp
  Launch.cpp
  Main.cpp
  Profile.cpp
  RecordedModules.cpp
  Recording.cpp
  Run.cpp
  Stats.cpp
  USES clcJobs clcLayerProtocol clcToolCommon nlohmann_json::nlohmann_json)
file(RELATIVE_PATH layer_folder "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_LIBEXECDIR}/clc-tools")
target_compile_definitions(clc-run PRIVATE CLC_LAYER_FOLDER="${layer_folder}")
add_dependencies(clc-run clc-bake clc-compile clc-layer clc-link)
