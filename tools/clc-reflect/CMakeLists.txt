clc_add_program(clc-reflect
  Choices.cpp
  Disassemble.cpp
  Main.cpp
  Select.cpp
  USES clcBindings clcJobs clcToolCommon nlohmann_json::nlohmann_json)
