file(GLOB devices CONFIGURE_DEPENDS Devices/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${devices})
set(rows "")
foreach(path IN LISTS devices)
  cmake_path(GET path STEM LAST_ONLY name)
  file(READ "${path}" text)
  string(APPEND rows "{\"${name}\", R\"device(${text})device\"},\n")
endforeach()
file(CONFIGURE OUTPUT StockDevices.inc CONTENT "@rows@" @ONLY)

clc_add_library(clcTarget
  Device.cpp
  DeviceProperties.cpp
  Features.cpp
  MathOptions.cpp
  StockDevices.cpp
  TargetOptions.cpp
  VulkanDevice.cpp
  USES clcSupport)
target_link_libraries(clcTarget PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(clcTarget SYSTEM PUBLIC "${CLC_SPIRV_HEADERS}")
target_include_directories(clcTarget PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
