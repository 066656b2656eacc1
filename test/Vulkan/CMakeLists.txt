# runtime.test runs this, as it needs containers and a driver.
find_library(CLC_VULKAN_LOADER vulkan)
clc_add_program(VulkanTests CacheTest.cpp Engine.cpp FeaturesTest.cpp LaunchTest.cpp PrintfTest.cpp
                USES clcVulkanCore GTest::gtest_main "${CLC_VULKAN_LOADER}" FOLDER test/bin)
target_compile_options(VulkanTests PRIVATE -O0)
