clc_add_library(clcVulkanCore
  Arguments.c
  Batch.c
  Calls.c
  Container.c
  Context.c
  Device.c
  Features.c
  Formats.c
  Gpu.c
  Launch.c
  Module.c
  Needs.c
  Pipelines.c
  Printf.c
  Program.c
  Queue.c
  Range.c
  Reflection.c
  Store.c
  USES clcChoice clcStore)
target_include_directories(clcVulkanCore SYSTEM PUBLIC "${CLC_VULKAN_INCLUDE_DIR}")
