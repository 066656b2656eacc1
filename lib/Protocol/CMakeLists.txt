clc_add_library(clcProtocol
  Channel.cpp
  Serve.cpp
  USES clcTarget)
