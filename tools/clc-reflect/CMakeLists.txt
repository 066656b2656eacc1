clc_add_program(clc-reflect
  Choices.cpp
  Compare.cpp
  Disassemble.cpp
  Main.cpp
  Select.cpp
  USES clcBindings clcDriver clcToolCommon nlohmann_json::nlohmann_json)
