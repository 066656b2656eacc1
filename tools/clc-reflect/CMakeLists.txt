clc_add_program(clc-reflect
  Disassemble.cpp
  Main.cpp
  Select.cpp
  USES clcBindings clcDriver clcToolCommon)
