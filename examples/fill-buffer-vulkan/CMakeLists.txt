cmake_minimum_required(VERSION 3.25)
project(fill-buffer-vulkan LANGUAGES C)

if(NOT TARGET clc::vulkan)
  find_package(clc-tools REQUIRED COMPONENTS vulkan)
endif()

# The kernels of fill-buffer, unchanged.
clc_add_kernels(vulkan_kernels EMBED NO_GENERIC FOR vulkan vulkan-mobile
  SOURCES ../fill-buffer/kernels/fill_buffer.cl ../fill-buffer/kernels/pattern.cl)

add_executable(fill-buffer-vulkan main.c)
target_link_libraries(fill-buffer-vulkan PRIVATE vulkan_kernels clc::vulkan)
