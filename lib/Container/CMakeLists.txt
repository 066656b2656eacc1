clc_add_library(clcContainer
  Read.cpp
  Write.cpp
  USES clcReader clcReflection clcSupport)
