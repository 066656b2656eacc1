clc_add_library(clcTarget
  Features.cpp
  USES clcSupport)
target_include_directories(clcTarget SYSTEM PUBLIC "${CLC_SPIRV_HEADERS}")
