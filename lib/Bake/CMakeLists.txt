clc_add_library(clcBake Bake.cpp Constants.cpp Cubin.cpp Devices.cpp Repeat.cpp Vulkan.cpp
  USES clcContainer clcLayerKeys clcOpenCL clcOpenCLCalls clcSpirvLink clcSpirvReflect
       clcVulkanCore)
