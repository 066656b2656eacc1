clc_add_program(clc-compile
  Batch.cpp
  Depfile.cpp
  Main.cpp
  Plan.cpp
  USES clcDriver clcToolCommon)
add_dependencies(clc-compile clc-worker)
