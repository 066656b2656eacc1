clc_add_library(clcContainer
  Read.cpp
  Summaries.cpp
  Write.cpp
  USES clcChoice clcReflection clcSupport)
