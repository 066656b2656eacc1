# An OpenCL driver on top of clc::vulkan, so that the tests' kernels run on Vulkan too.
find_library(CLC_VULKAN_LOADER vulkan)
clc_require(CLC_VULKAN_LOADER "the Vulkan loader" libvulkan-dev)

clc_add_icd(VulkanDriver vulkan.icd
  Device.cpp DeviceInfo.cpp Driver.cpp Image.cpp Instance.cpp Lower.cpp)
target_link_libraries(VulkanDriver PRIVATE clcVulkanCore "${CLC_VULKAN_LOADER}")
# conda-forge's lavapipe needs a newer libstdc++ than the system may have.
target_link_options(VulkanDriver PRIVATE
  -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:-z,nodelete)

# A driver can't be instrumented, so it then needs a runtime of its own.
if(CLC_SANITIZE OR CLC_SANITIZE_THREADS OR CLC_FUZZ)
  foreach(part IN LISTS CLC_READER_PARTS ITEMS clcVulkanCore)
    get_target_property(folder ${part} SOURCE_DIR)
    get_target_property(sources ${part} SOURCES)
    list(TRANSFORM sources PREPEND "${folder}/")
    target_sources(VulkanDriver PRIVATE ${sources})
    target_include_directories(VulkanDriver PRIVATE $<TARGET_PROPERTY:${part},INCLUDE_DIRECTORIES>)
  endforeach()
  set_target_properties(VulkanDriver PROPERTIES UNITY_BUILD OFF)
endif()
