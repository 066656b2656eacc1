clc_add_library(clcBake Bake.cpp Constants.cpp Devices.cpp Repeat.cpp Vulkan.cpp
  USES clcContainer clcCubin clcLayerKeys clcOpenCL clcOpenCLCalls clcSpirvLink clcSpirvReflect
       clcVulkanCore)
