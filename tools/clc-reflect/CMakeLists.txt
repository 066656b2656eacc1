clc_add_program(clc-reflect
  Input.cpp
  Main.cpp
  USES clcBindings clcDriver clcToolCommon)
