clc_add_library(clcTarget
  CompileArguments.cpp
  Device.cpp
  DeviceCheck.cpp
  DeviceProperties.cpp
  Features.cpp
  LinkOptions.cpp
  TargetOptions.cpp
  USES clcSupport)
target_link_libraries(clcTarget PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(clcTarget SYSTEM PUBLIC "${CLC_SPIRV_HEADERS}")
