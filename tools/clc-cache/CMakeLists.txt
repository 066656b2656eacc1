clc_add_program(clc-cache Main.cpp
  USES clcCache clcStore clcSupport clcToolCommon nlohmann_json::nlohmann_json)
