clc_add_program(clc-compile
  Batch.cpp
  Depfile.cpp
  Main.cpp
  Plan.cpp
  USES clcDriver clcToolCommon)
if(TARGET clc-worker)
  add_dependencies(clc-compile clc-worker)
endif()
